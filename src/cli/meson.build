cli_sources = files(
  'analysis_output.c', 'cmd_analyze.c', 'cmd_build.c', 'cmd_calibrate.c', 'cmd_check.c',
  'cmd_compare.c', 'cmd_match.c', 'cmd_merge.c', 'cmd_mine.c', 'cmd_move.c', 'cmd_play.c',
  'cmd_rate.c', 'cmd_report.c', 'cmd_suites.c', 'cmd_uci.c', 'commands.c', 'comparison_output.c',
  'console.c', 'help.c', 'help_completion.c', 'help_man.c', 'leaderboard_output.c', 'main.c',
  'mine_files.c', 'mine_summary.c', 'option_scope.c', 'parse.c', 'paths.c', 'rating_output.c', 'report_games.c', 'shared.c',
  'start_position.c', 'suggest.c', 'uci_search.c',
)
resources += {'cli': 'cli/cli.gresource.xml'}
