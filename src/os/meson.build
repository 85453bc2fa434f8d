os_sources = files(
  'command.c',
  'file.c',
  'http.c',
  'input.c',
  'output.c',
  'process.c',
  'terminal.c',
  'yardstick.c',
)
if host_machine.system() == 'windows'
  os_sources += files(
    'windows/child.c',
    'windows/console.c',
    'windows/files.c',
    'windows/launch.c',
    'windows/machine.c',
    'windows/shell.c',
    'windows/signals.c',
  )
else
  os_sources += files(
    'posix/child.c',
    'posix/files.c',
    'posix/machine.c',
    'posix/shell.c',
    'posix/signals.c',
  )
endif
