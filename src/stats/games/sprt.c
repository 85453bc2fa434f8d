#include "stats/games/sprt.h"

#include <math.h>

bool sprt_plan_is_valid(const SprtPlan *plan) {
    int most = plan->is_normalized ? NORMALIZED_MAX_ELO : SPRT_MAX_ELO;
    return -most <= plan->elo0 && plan->elo0 < plan->elo1 && plan->elo1 <= most &&
           plan->alpha > 0 && plan->beta > 0 && plan->alpha + plan->beta < 1;
}

Sprt sprt_start(const SprtPlan *plan) {
    return (Sprt){.plan = *plan,
                  .lower = log(plan->beta / (1 - plan->alpha)),
                  .upper = log((1 - plan->beta) / plan->alpha)};
}

void sprt_add_pair(Sprt *sprt, int half_points) {
    const SprtPlan *plan = &sprt->plan;
    sprt->score.pairs[half_points]++;
    sprt->llr = (plan->is_normalized ? normalized_llr : match_score_llr)(&sprt->score, plan->elo0,
                                                                         plan->elo1);
    if (plan->is_two_sided)
        sprt->llr = fmax(sprt->llr, match_score_llr(&sprt->score, plan->elo0, -plan->elo1));
    sprt->verdict = sprt->llr >= sprt->upper   ? SPRT_ACCEPTS_H1
                    : sprt->llr <= sprt->lower ? SPRT_ACCEPTS_H0
                                               : SPRT_UNDECIDED;
}
