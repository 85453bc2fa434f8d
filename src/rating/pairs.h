// Finds the positions that two runs both answered.
#pragma once

#include "rating/run.h"
#include "stats/share.h"

typedef struct {
    const Result *first, *second;
} Pair;

// A new array of Pair, in the first run's order.
GArray *pairs_find(const RatingRun *first, const RatingRun *second);
// The same, and both runs lose their other results. After an early stop they also lose those that
// were under way at its verdict.
GArray *pairs_of(RatingRun *first, RatingRun *second);
// The second's points less the first's.
Share pairs_gains(const GArray *pairs);

static inline const Pair *pair_at(const GArray *pairs, guint index) {
    return &g_array_index(pairs, Pair, index);
}

static inline int pair_gain(const Pair *pair) {
    return pair->second->points - pair->first->points;
}

static inline bool pair_has_one_answer(const Pair *pair) {
    const Result *first = pair->first, *second = pair->second;
    return first->answer->outcome == second->answer->outcome &&
           first->answer->move == second->answer->move &&
           g_strcmp0(first->played, second->played) == 0;
}
