// The scores in a list of files, as a shell's * gives it.
#pragma once

#include "rating/summary/summary.h"

// How stored runs are scored. Each may be NULL.
typedef struct {
    Suite *suite;                   // see rating_runs_load
    const char *filter;             // see rating_runs_filter
    const Calibration *calibration; // see summary_new
} Rescoring;

// Takes over `summary`. Returns false, with `error` set, to stop.
typedef bool (*SummaryFunc)(Summary *summary, void *data, GError **error);

// Hands over each player's run in turn. `paths` is NULL-terminated, and a file without scores is
// left out with a warning.
bool run_files_each(char *const *paths, const Rescoring *rescoring, SummaryFunc on_summary,
                    void *data, GError **error);
