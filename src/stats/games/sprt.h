// The sequential probability ratio test of a match. It takes the complete pairs of games from the
// start of the match, so its verdict does not depend on scheduling.
#pragma once

#include "stats/games/normalized.h"

#include <stdbool.h>

enum { SPRT_MAX_ELO = 2000 };

typedef struct {
    double elo0, elo1;  // the two hypotheses, elo0 the lower
    double alpha, beta; // the chances of wrongly accepting elo1 and elo0
    bool is_normalized; // the hypotheses are in normalized Elo, not in logistic Elo
    bool is_two_sided;  // H1 also holds when the first player trails by `elo1`
} SprtPlan;

typedef enum { SPRT_UNDECIDED, SPRT_ACCEPTS_H0, SPRT_ACCEPTS_H1 } SprtVerdict;

typedef struct {
    SprtPlan plan;
    double llr, lower, upper;
    SprtVerdict verdict;
    MatchScore score; // the pairs taken so far
    guint games;      // taken so far
} Sprt;

bool sprt_plan_is_valid(const SprtPlan *plan);

Sprt sprt_start(const SprtPlan *plan);
// The verdict is that of all pairs so far. `half_points` are the first player's.
void sprt_add_pair(Sprt *sprt, int half_points);
