// The ratings of a match: its headline and its table.
#pragma once

#include "base/fields.h"
#include "match/summary.h"

#include <stdio.h>

// Prints nothing for a summary without a scale.
void match_print_ranking(FILE *out, const MatchSummary *summary);
// Sets "scale", "rating" and "ranking".
void match_add_ranking_json(json_t *json, const MatchSummary *summary);
