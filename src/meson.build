core_sources = run_command('sh', '-c', 'find . -name "*.c" ! -path "./cli/*" | sort', check: true).stdout().split()
cli_sources = files(run_command('sh', '-c', 'find . -path "./cli/*.c" | sort', check: true).stdout().split())

foreach manifest : run_command('sh', '-c', 'find . -name "*.gresource.xml" | sort', check: true).stdout().split()
  name = manifest.split('/')[-1].split('.')[0]
  core_sources += gnome.compile_resources(name + '_resources', manifest, c_name: name,
    source_dir: meson.project_source_root())
endforeach

core = declare_dependency(
  link_whole: static_library('core', core_sources, dependencies: libraries),
  include_directories: '.',
  dependencies: libraries)
