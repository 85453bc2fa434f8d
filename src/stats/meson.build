core_sources += files(
  'curve.c',
  'elo_fit.c',
  'histogram.c',
  'linear.c',
  'match_score.c',
  'paired.c',
  'predictors.c',
  'preference.c',
  'regression.c',
  'share.c',
  'sprt.c',
  'theme_curve.c',
)
