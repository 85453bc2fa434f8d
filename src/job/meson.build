core_sources += files(
  'answer_json.c',
  'header.c',
  'job.c',
  'merge.c',
  'reader.c',
  'record.c',
  'resume.c',
  'run_path.c',
  'worker.c',
  'writer.c',
)
