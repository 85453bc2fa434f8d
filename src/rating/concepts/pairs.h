// Finds the positions that two runs both answered.
#pragma once

#include "rating/run/answers.h"
#include "rating/run/run.h"
#include "stats/share.h"

typedef struct {
    const Result *first, *second; // each player's most frequent answer
    // How far the mean of all its answers lies above the points of that one.
    double first_surplus, second_surplus;
    bool is_identical;   // the two gave the same answer in every epoch
    int evaluation_lost; // by the worse answer, in centipawns; set in a comparison's lists alone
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

// `side` is 0 for the first player and 1 for the second.
static inline const Result *pair_result(const Pair *pair, int side) {
    return side ? pair->second : pair->first;
}

// The mean of a player's answers.
static inline double pair_points(const Pair *pair, int side) {
    return pair_result(pair, side)->points + (side ? pair->second_surplus : pair->first_surplus);
}

static inline double pair_gain(const Pair *pair) {
    return pair_points(pair, 1) - pair_points(pair, 0);
}
