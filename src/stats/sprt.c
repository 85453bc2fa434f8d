#include "stats/sprt.h"

#include <math.h>

bool sprt_plan_is_valid(const SprtPlan *plan) {
    return -SPRT_MAX_ELO <= plan->elo0 && plan->elo0 < plan->elo1 && plan->elo1 <= SPRT_MAX_ELO &&
           plan->alpha > 0 && plan->beta > 0 && plan->alpha + plan->beta < 1;
}

Sprt sprt_start(const SprtPlan *plan) {
    return (Sprt){.plan = *plan,
                  .lower = log(plan->beta / (1 - plan->alpha)),
                  .upper = log((1 - plan->beta) / plan->alpha)};
}

void sprt_add(Sprt *sprt, guint game, int half_points) {
    if (game != sprt->games || sprt->verdict != SPRT_UNDECIDED)
        return;
    if (sprt->games++ % 2 == 0) {
        sprt->first_half_points = half_points;
        return;
    }
    sprt->score.pairs[sprt->first_half_points + half_points]++;
    sprt->llr = match_score_llr(&sprt->score, sprt->plan.elo0, sprt->plan.elo1);
    if (sprt->llr >= sprt->upper)
        sprt->verdict = SPRT_ACCEPTS_H1;
    else if (sprt->llr <= sprt->lower)
        sprt->verdict = SPRT_ACCEPTS_H0;
}
