// The renderers of a match's summary. docs/formats.md lists the JSON keys.
#pragma once

#include "base/fields.h"
#include "match/summary.h"

#include <stdio.h>

void match_print_text(FILE *out, const MatchSummary *summary);
json_t *match_to_json(const MatchSummary *summary);
// The same with "viewed": the games for the page's viewer, which it reads again.
json_t *match_page_json(const MatchSummary *summary, GError **error);

// These read the summary's games again, because it keeps none.
// With `only_new`, games that the file has already are not added again.
bool match_append_pgn(const char *path, const MatchSummary *summary, bool only_new, GError **error);
// An OutputWriter of a MatchSummary.
bool match_write_csv(FILE *stream, const void *summary, GError **error);
