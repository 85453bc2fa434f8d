// The figures of a suite whose positions are solved or not: how many, how soon, and its mates.
#pragma once

#include "rating/run/result.h"

typedef struct {
    double median, mean;
} Typical;

typedef struct {
    double ms;
    guint solved; // within that time
} SolvedWithin;

typedef struct {
    guint positions; // with a distance to mate
    guint found;     // the best ones included
    guint best;
    char **false_claims; // ids
} Mates;

typedef struct {
    char **failed; // ids; NULL for puzzles, and for a suite that grades its moves
    // To solution, over the solved positions. The curve is empty unless the run has their times.
    Typical ms, depth, nodes;
    GArray *curve; // SolvedWithin, at 1, 2, 5, 10 … ms
    Mates mates;
} Tactics;

// `results` hold Result.
Tactics tactics_of(const GPtrArray *results);
void tactics_clear(Tactics *tactics);
