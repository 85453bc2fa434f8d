// What asking each position several times adds to the mean score.
#pragma once

#include "rating/run/run.h"

typedef struct {
    guint count;
    // For each k from 1 to `count`, the share of positions in which one of k answers is a best
    // move. It covers the positions that have k answers, and is NaN when none has. Owned.
    double *pass_percents;
    double majority_percent; // the score of each position's most frequent answer
} Epochs;

Epochs epochs_of(const RatingRun *run);

static inline double epochs_pass_percent(const Epochs *epochs) {
    return epochs->pass_percents[epochs->count - 1];
}
