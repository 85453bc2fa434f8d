core_sources += files(
  'baseline.c',
  'comparison.c',
  'games.c',
  'history.c',
  'search_shift.c',
)
