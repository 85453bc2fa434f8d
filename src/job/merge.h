// Joins the shards of one run into a whole run file.
#pragma once

#include "base/error.h"

typedef struct {
    guint records;
    guint conflicts; // records that were left out, although they differ from the one that was kept
} Merged;

// Refuses files of different runs and an existing `output`; unless `partial`, also missing or
// unfinished shards, which it names. Of a task that several files have, the first record is kept.
bool merge_runs(const char *const *paths, const char *output, bool partial, Merged *merged,
                GError **error);
