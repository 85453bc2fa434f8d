core_sources += files(
  'baseline.c',
  'comparison.c',
  'games.c',
  'history.c',
  'leaderboard/ladder_games.c',
  'leaderboard/leaderboard.c',
  'leaderboard/privacy.c',
  'leaderboard/ranks.c',
  'leaderboard/setup.c',
  'search_shift.c',
)
