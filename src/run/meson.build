core_sources += files(
  'analyze.c', 'book.c', 'build.c', 'build_summary.c', 'compare.c', 'crew.c', 'evaluation_csv.c',
  'evaluations.c', 'job.c', 'lineup.c', 'match.c', 'match_names.c', 'mine.c', 'mine_criteria.c',
  'mine_games.c', 'mine_jobs.c', 'mine_ledger.c', 'mine_screen.c', 'mine_steps.c', 'mine_team.c',
  'openings.c', 'rate.c', 'referee.c', 'reference_time.c', 'rules.c', 'run_path.c',
)
