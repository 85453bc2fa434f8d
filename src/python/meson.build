python = import('python').find_installation()
program_folder = python.get_install_dir(pure: false, subdir: 'sts_rating')
python.install_sources(
  'sts_rating/__init__.py',
  'sts_rating/__main__.py',
  'sts_rating/_commands.py',
  'sts_rating/_program.py',
  'sts_rating/_scoring.py',
  'sts_rating/inspect_task.py',
  'sts_rating/py.typed',
  pure: false, subdir: 'sts_rating')
