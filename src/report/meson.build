core_sources += files(
  'analysis.c', 'analysis_csv.c', 'build_text.c', 'calibration.c', 'check_report.c',
  'comparison.c', 'comparison_json.c', 'comparison_text.c', 'estimate.c', 'grid.c', 'ladder.c',
  'ladder_fit.c', 'ladder_json.c', 'ladder_rating.c', 'ladder_text.c', 'leaderboard.c',
  'leaderboard_text.c', 'match_json.c', 'match_summary.c', 'match_text.c', 'measures.c',
  'page.c', 'position_json.c', 'rating_json.c', 'rating_notes.c',
  'rating_positions.c', 'rating_text.c', 'roster.c', 'summary.c', 'summary_totals.c',
  'theme_tables.c',
)
resources += {
  'calibration': 'report/calibration.gresource.xml',
  'page': 'report/page/page.gresource.xml',
}
