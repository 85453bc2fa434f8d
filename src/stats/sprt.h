// The sequential probability ratio test of a match. Games may arrive in any order: the test takes
// the complete pairs from the start of the match, so its verdict does not depend on scheduling.
#pragma once

#include "base/fields.h"
#include "stats/match_score.h"

enum { SPRT_MAX_ELO = 2000 };

typedef struct {
    double elo0, elo1;  // the two hypotheses, elo0 the lower
    double alpha, beta; // the chances of wrongly accepting elo1 and elo0
} SprtPlan;

typedef enum { SPRT_UNDECIDED, SPRT_ACCEPTS_H0, SPRT_ACCEPTS_H1 } SprtVerdict;

typedef struct {
    SprtPlan plan;
    double llr, lower, upper;
    SprtVerdict verdict;
    MatchScore score;    // the pairs taken so far
    GHashTable *waiting; // by game number: 1 + the half points of a game not yet taken
} Sprt;

bool sprt_plan_is_valid(const SprtPlan *plan);
json_t *sprt_plan_to_json(const SprtPlan *plan);
// False when `json` is no valid plan.
bool sprt_plan_from_json(const json_t *json, SprtPlan *plan);

Sprt *sprt_new(const SprtPlan *plan);
void sprt_free(Sprt *sprt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sprt, sprt_free)

// Games 2n and 2n + 1 are a pair. `half_points` are the first player's. A verdict is final.
void sprt_add(Sprt *sprt, guint game, int half_points);
