// Many rating runs, ranked. Runs share a board only when their scores mean the same: one suite,
// one scale of points and the same themes.
#pragma once

#include "report/summary.h"

#include <stdio.h>

// The report is JSON: "boards", each with its "suite", "themes", "notes" and ranked "entries".
json_t *leaderboard_new(void);
// Keeps the figures of `summary` and none of its answers.
void leaderboard_add(json_t *leaderboard, const Summary *summary, const char *run_path);
// Call after the last run.
void leaderboard_finish(json_t *leaderboard);

void leaderboard_print_text(FILE *stream, const json_t *leaderboard);
// An OutputWriter.
bool leaderboard_write_markdown(FILE *stream, const void *leaderboard, GError **error);
