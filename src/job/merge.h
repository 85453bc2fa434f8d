// Joins the shards of one run into a whole run file.
#pragma once

#include "base/error.h"

// Refuses files of different runs and an existing `output`; unless `partial`, also missing or
// unfinished shards, which it names. Each task is written once.
bool merge_runs(const char *const *paths, const char *output, bool partial, guint *records,
                GError **error);
