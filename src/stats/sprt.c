#include "stats/sprt.h"

#include <math.h>

bool sprt_plan_is_valid(const SprtPlan *plan) {
    return -SPRT_MAX_ELO <= plan->elo0 && plan->elo0 < plan->elo1 && plan->elo1 <= SPRT_MAX_ELO &&
           plan->alpha > 0 && plan->beta > 0 && plan->alpha + plan->beta < 1;
}

json_t *sprt_plan_to_json(const SprtPlan *plan) {
    return json_pack("{sf,sf,sf,sf}", "elo0", plan->elo0, "elo1", plan->elo1, "alpha", plan->alpha,
                     "beta", plan->beta);
}

bool sprt_plan_from_json(const json_t *json, SprtPlan *plan) {
    *plan = (SprtPlan){field_real(json, "elo0", NAN), field_real(json, "elo1", NAN),
                       field_real(json, "alpha", NAN), field_real(json, "beta", NAN)};
    return sprt_plan_is_valid(plan);
}

Sprt *sprt_new(const SprtPlan *plan) {
    Sprt *sprt = g_new(Sprt, 1);
    *sprt = (Sprt){.plan = *plan,
                   .lower = log(plan->beta / (1 - plan->alpha)),
                   .upper = log((1 - plan->beta) / plan->alpha),
                   .waiting = g_hash_table_new(NULL, NULL)};
    return sprt;
}

void sprt_free(Sprt *sprt) {
    if (sprt)
        g_hash_table_unref(sprt->waiting);
    g_free(sprt);
}

static bool take_next_pair(Sprt *sprt) {
    guint game = 2 * (guint)match_score_pairs(&sprt->score);
    gpointer keys[] = {GUINT_TO_POINTER(game), GUINT_TO_POINTER(game + 1)};
    int first = GPOINTER_TO_INT(g_hash_table_lookup(sprt->waiting, keys[0]));
    int second = GPOINTER_TO_INT(g_hash_table_lookup(sprt->waiting, keys[1]));
    if (!first || !second)
        return false;
    g_hash_table_remove(sprt->waiting, keys[0]);
    g_hash_table_remove(sprt->waiting, keys[1]);
    sprt->score.pairs[first + second - 2]++;
    return true;
}

void sprt_add(Sprt *sprt, guint game, int half_points) {
    g_hash_table_insert(sprt->waiting, GUINT_TO_POINTER(game), GINT_TO_POINTER(1 + half_points));
    while (sprt->verdict == SPRT_UNDECIDED && take_next_pair(sprt)) {
        sprt->llr = match_score_llr(&sprt->score, sprt->plan.elo0, sprt->plan.elo1);
        if (sprt->llr >= sprt->upper)
            sprt->verdict = SPRT_ACCEPTS_H1;
        else if (sprt->llr <= sprt->lower)
            sprt->verdict = SPRT_ACCEPTS_H0;
    }
}
