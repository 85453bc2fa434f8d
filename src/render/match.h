// The renderers of a match's summary. docs/games.md lists the JSON keys.
#pragma once

#include "base/fields.h"
#include "match/summary.h"

#include <stdio.h>

void match_print_text(FILE *out, const MatchSummary *summary);
json_t *match_to_json(const MatchSummary *summary);
// The same with "viewed": the games for the page's viewer, which it reads again.
json_t *match_page_json(const MatchSummary *summary, GError **error);

// OutputWriters of a MatchSummary. They read its games again, because it keeps none.
bool match_write_pgn(FILE *stream, const void *summary, GError **error);
bool match_write_csv(FILE *stream, const void *summary, GError **error);
