// What a run's answers took, in time, tries, tokens and money.
#pragma once

#include "rating/run/run.h"
#include "stats/share.h"

typedef struct {
    double mean_ms, median_ms;
    double median_nodes;
    guint by_clock; // answers that are: see Answer
    // A language model's.
    Effort total;
    guint forced;
    Share after_retries;            // the points when a move after a failed try counts
    double first_try_legal_percent; // of the answers: those that are a move, with no failed try
    double illegal_percent;         // of the replies
    double cost;                    // see player_cost
    double cost_per_1000;           // answers, so that runs of different sizes compare
    GPtrArray *versions;            // owned; each that the answers name, as in Effort
} RunEffort;

// The run has at least one result.
RunEffort effort_of(const RatingRun *run);

static inline double effort_percent_after_retries(const RunEffort *effort) {
    return 100 * effort->after_retries.earned / effort->after_retries.possible;
}

// A new sentence when the engine was far from its nodes or its time; else NULL.
char *effort_limit_warning(const RunEffort *effort, const RatingRun *run);
