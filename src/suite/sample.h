// Picks the positions for --limit from a stream, in memory that follows the limit, not the stream.
//
// Each theme's items are ranked by a key. The sample is every theme's first, then every theme's
// second, and so on, so a smaller sample is part of a larger one.
#pragma once

#include "suite/suite.h"

typedef struct {
    guint limit;
    GArray *items;      // SuiteItem: those that may still be chosen
    GArray *contenders; // each item's keys, when there is a limit
    GArray *cutoffs;    // guint64 by theme: a key that has lost already, or 0
} Sample;

// A `limit` of 0 keeps everything.
Sample sample_new(guint limit);
Sample sample_copy(const Sample *sample);
void sample_clear(Sample *sample);

// Takes over what `item` owns. Lower keys come first, of themes as of items.
void sample_offer(Sample *sample, SuiteItem *item, guint64 theme_key, guint64 key);
// The chosen SuiteItems in the order offered, which are now the caller's.
GArray *sample_take(Sample *sample);
