core_sources += files(
  'answer_json.c',
  'game_record.c',
  'games.c',
  'games_csv.c',
  'merge.c',
  'run_header.c',
  'run_reader.c',
  'run_writer.c',
)
