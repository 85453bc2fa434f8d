core_sources = []
resources = {}
foreach folder : ['base', 'os', 'chess', 'stats', 'suite', 'player', 'job', 'rating', 'match',
    'compare', 'author', 'render', 'cli']
  subdir(folder)
endforeach

foreach name, manifest : resources
  core_sources += gnome.compile_resources(name + '_resources', manifest, c_name: name,
    source_dir: meson.project_source_root())
endforeach

# Linked whole, because nothing refers to the code that registers the resources.
core = declare_dependency(
  link_whole: [static_library('core', core_sources, dependencies: libraries),
    static_library('os', os_sources, dependencies: [libraries, posix])],
  include_directories: '.',
  dependencies: libraries)
