core_sources += files(
  'book.c',
  'game_row.c',
  'games.c',
  'games_csv.c',
  'match.c',
  'names.c',
  'openings.c',
  'record.c',
  'referee.c',
  'schedule.c',
  'settings.c',
  'summary.c',
)
