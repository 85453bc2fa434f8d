// Sums up the games of one or more files: run files of matches, PGN and games CSV.
#pragma once

#include "match/summary.h"

typedef struct {
    const char *const *paths; // NULL-terminated.
    const char *first;        // the player from whose side the figures are given, or NULL
    SprtPlan sprt;            // if valid, a test on all pairs, in place of a run file's own
} MatchSources;

MatchSummary *match_summary_pool(const MatchSources *sources, GError **error);
// The same for one file, as it is.
MatchSummary *match_summary_read(const char *path, GError **error);
