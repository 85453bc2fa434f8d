// Two players' results, paired by position, and the renderers of that.
#pragma once

#include "report/summary.h"
#include "stats/paired.h"

#include <stdio.h>

typedef struct {
    const Result *first, *second;
} Pair;

typedef struct {
    Summary *sides[2]; // cut down to the paired positions
    GArray *pairs;     // Pair, in the first player's order
    Share gains;
    PairedTest test;
    guint planned;      // positions that a finished run has; 0 for two separate runs
    guint unpaired;     // answers that only one of two separate runs has
    bool lacks_answers; // one of two separate runs is unfinished
} Comparison;

// Takes over both finished summaries, which may be the two players of one run of `compare`.
Comparison *comparison_new(Summary *first, Summary *second, bool one_run, GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

// The pairs that lost points (`sign` -1) or won some (1), the largest share first. The caller
// frees the array of Pair.
GArray *comparison_changes(const Comparison *comparison, int sign);
// Sentences on what differs between the players' conditions, as a JSON array.
json_t *comparison_warnings(const Comparison *comparison);

json_t *comparison_to_json(const Comparison *comparison);
// Prints what comparison_to_json gave.
void comparison_print_text(FILE *stream, const json_t *report);
