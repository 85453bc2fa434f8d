// What is wanted of a suite: its scale, and which of its positions.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int max_points;      // --maxpoint, or 0 to take it from the file
    bool skip_bad;       // leave out unusable lines, with a warning, instead of refusing the file
    const char *filter;  // a regular expression that ids must match, or NULL
    guint limit;         // this many positions, spread evenly over the themes; 0 for all
    guint64 seed;        // picks the sample for `limit`
    bool allow_unsolved; // for analysis: a position without a solution stays, with an empty table
    bool keeps_comments; // for a new version of the file, which must lose no text
} SuiteRequest;
