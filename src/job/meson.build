core_sources += files(
  'amend.c',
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
