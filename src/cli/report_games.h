// The report of a match's run file or of a games CSV, for `match` and `report`.
#pragma once

#include "cli/command.h"
#include "report/match_summary.h"

// Prints the summary, as --json asks, and writes the files of --html, --pgn and --csv.
Status report_games(const Arguments *arguments, const char *path, GError **error);
// The same, and gives the summary.
MatchSummary *report_games_summary(const Arguments *arguments, const char *path, GError **error);
