// The renderers of a leaderboard, which is an array of Ranking.
#pragma once

#include "compare/leaderboard/leaderboard.h"

#include <stdio.h>

void leaderboard_print_text(FILE *stream, const GPtrArray *rankings);
json_t *leaderboard_to_json(const GPtrArray *rankings);
// What the page draws, which is less: it names no file or position.
json_t *leaderboard_page_json(const GPtrArray *rankings);
json_t *ranked_run_to_json(const RankedRun *run);
// OutputWriters.
bool leaderboard_write_markdown(FILE *stream, const void *rankings, GError **error);
bool leaderboard_write_csv(FILE *stream, const void *rankings, GError **error);
