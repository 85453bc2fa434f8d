os_sources = files(
  'command.c',
  'file.c',
  'http.c',
  'input.c',
  'machine.c',
  'output.c',
  'process.c',
  'signals.c',
  'terminal.c',
)
