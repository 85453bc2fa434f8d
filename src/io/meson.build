core_sources += files(
  'http.c', 'input.c', 'machine.c', 'process.c', 'sse.c', 'terminal.c',
)
