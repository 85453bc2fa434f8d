core_sources += files(
  'baseline.c',
  'comparison.c',
  'elo_gap.c',
  'history.c',
)
