core_sources += files(
  'cancel.c', 'csv_reader.c', 'error.c', 'fields.c', 'line_reader.c', 'output.c', 'pool.c',
  'resource.c', 'seed.c', 'small_file.c', 'table.c', 'text.c', 'text_file.c',
)
