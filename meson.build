project('sts_rating', 'c',
  version: '3.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
gnome = import('gnome')

# No fused multiply-add, so that point tables round alike on every processor.
add_project_arguments('-DPCRE2_CODE_UNIT_WIDTH=8',
  '-DG_LOG_DOMAIN="sts_rating"', '-DSTS_RATING_VERSION="@0@"'.format(meson.project_version()),
  '-ffp-contract=off', '-Wshadow', '-Werror=implicit-function-declaration',
  '-Wno-missing-field-initializers', language: 'c')

# Only src/os and the tests get these, so that a system call anywhere else does not compile.
posix = declare_dependency(compile_args: ['-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE'])

libraries = [
  dependency('gio-2.0', version: '>= 2.68', include_type: 'system'),
  dependency('jansson', version: '>= 2.13'),
  dependency('libcurl', version: '>= 7.85'),
  dependency('libcrypto', version: '>= 1.1.1'),
  dependency('libpcre2-8'),
  dependency('threads'),
  cc.find_library('csv'),
  cc.find_library('m', required: false),
]

subdir('src')
visible_locks = []
if get_option('b_sanitize') == 'thread'
  visible_locks = declare_dependency(sources: 'tests/support/glib_locks_for_tsan.c',
    link_args: '-Wl,--wrap=' + ',--wrap='.join(['g_mutex_lock', 'g_mutex_unlock', 'g_cond_wait',
      'g_async_queue_push', 'g_async_queue_timeout_pop', 'g_once_impl', 'g_cancellable_release_fd',
      'g_cancellable_connect', 'g_cancellable_disconnect', 'g_cancellable_cancel']))
endif
program_folder = get_option('bindir')
if get_option('python')
  subdir('src/python')
endif
program = executable('sts_rating', cli_sources, dependencies: [core, visible_locks], install: true,
  install_dir: program_folder)
if get_option('tests')
  subdir('tests')
endif
if get_option('python') or meson.is_cross_build()
  subdir_done()
endif

# The program writes these from its option tables.
custom_target(output: 'sts_rating.1', command: [program, '--man-page'], capture: true,
  install: true, install_dir: get_option('mandir') / 'man1')
custom_target(output: 'sts_rating.bash', command: [program, '--bash-completion'], capture: true,
  install: true, install_dir: get_option('datadir') / 'bash-completion' / 'completions')

manual = get_option('datadir') / 'doc' / 'sts-rating'
install_data('README.md', 'LICENSE', install_dir: manual)
install_subdir('docs', install_dir: manual)
