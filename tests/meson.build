cmocka = dependency('cmocka')
test_includes = include_directories('.')

foreach source : run_command('sh', '-c', 'ls unit/test_*.c', check: true).stdout().split()
  name = source.split('/')[-1].split('.')[0]
  test(name, executable(name, source, include_directories: test_includes, dependencies: [core, cmocka]),
    workdir: meson.project_source_root(), timeout: 120)
endforeach

foreach source : run_command('sh', '-c', 'ls support/*.c bench/*.c 2>/dev/null || true', check: true).stdout().split()
  executable(source.split('/')[-1].split('.')[0], source, dependencies: core)
endforeach

if get_option('fuzz')
  foreach source : run_command('sh', '-c', 'ls fuzz/fuzz_*.c', check: true).stdout().split()
    executable(source.split('/')[-1].split('.')[0], source, dependencies: core,
      link_args: '-fsanitize=fuzzer')
  endforeach
endif
