// A theme, a position and an answer to it as JSON, in the detail that a board needs.
#pragma once

#include "rating/concepts/pairs.h"

// Sets "move" and "san", to null for MOVE_NONE, and returns `json`.
json_t *move_add_json(json_t *json, const Position *position, Move move);
// "id" and "title".
json_t *theme_to_json(const Theme *theme);
// "id", "theme", "fen", "max_points", "table" and "unlisted_points"; any "mate"; for a puzzle also
// "solution", "rating" and "tags".
json_t *question_to_json(const Suite *suite, const SuiteItem *item);
// "outcome", "move", "san", "points", "best" and "time_ms"; where there are any, also "depth",
// "nodes", "score", "mate_in", "pv", "solved_at", "mate", "detail", "played" and the "transcript"
// that the summary kept.
json_t *reply_to_json(const Result *result);

// The line of an engine's score in SAN. A new reference, which is null where it gave none.
json_t *pv_to_json(const Result *result);

// The position with "diff_points", and the answers as "first" and "second".
json_t *pair_to_json(const Suite *suite, const Pair *pair);
