// Prints a report as text or JSON, and writes the further files that were asked for. A command that
// has just made a run and `report` show it in the same way.
#pragma once

#include "author/analyze/analyze.h"
#include "cli/command.h"
#include "compare/comparison.h"
#include "compare/history.h"
#include "match/summary.h"
#include "os/output.h"

// Takes over `json`.
void show_json(json_t *json);
// output_write, unless `path` is NULL.
bool show_file(const char *path, OutputWriter writer, const void *data, GError **error);
// For a run that ended before its first answer.
void show_no_answers(const Arguments *arguments, const JobResult *job);

// --findings asks the players again, who are NULL for a stored run.
bool show_rating(const Arguments *arguments, const Summary *summary, const PlayerSpec *player,
                 GError **error);
bool show_comparison(const Arguments *arguments, const Comparison *comparison,
                     const PlayerSpec *const *players, GError **error);
bool show_leaderboard(const Arguments *arguments, const GPtrArray *rankings, GError **error);
bool show_history(const Arguments *arguments, const History *history, GError **error);
// `only_new` is for match_append_pgn.
bool show_match(const Arguments *arguments, const MatchSummary *summary, bool only_new,
                GError **error);
// `path` is its run file.
bool show_review(const Arguments *arguments, const char *path, GError **error);
void show_analysis(const Arguments *arguments, const AnalysisSummary *summary);
