#include "match/settings.h"

#include <math.h>

json_t *sprt_plan_json(const SprtPlan *plan) {
    return json_pack("{sf,sf,sf,sf}", "elo0", plan->elo0, "elo1", plan->elo1, "alpha", plan->alpha,
                     "beta", plan->beta);
}

json_t *match_plan_json(const MatchSettings *settings) {
    const Rules *rules = &settings->rules;
    json_t *plan = json_object();
    g_autofree char *clock = rules_time_control(rules);
    field_set_int(plan, "games", settings->games);
    field_set_flag(plan, "round-robin", settings->round_robin);
    field_set_text(plan, "openings", book_digest(settings->book));
    field_set_int(plan, "random-plies", settings->random_plies);
    field_set_int(plan, "seed", (gint64)settings->seed);
    field_set_text(plan, "clock", clock);
    field_set_int(plan, "clock-margin", clock ? rules->margin_ms : 0);
    field_set_int(plan, "max-moves", rules->max_moves);
    field_set(plan, "adjudicate-win", json_pack("[ii]", rules->win.score, rules->win.moves));
    field_set(plan, "adjudicate-draw",
              json_pack("[iii]", rules->draw.score, rules->draw.moves, rules->draw.from));
    if (match_has_sprt(settings))
        field_set(plan, "sprt", sprt_plan_json(&settings->sprt));
    return plan;
}

SprtPlan match_sprt_of(const RunHeader *header) {
    const json_t *json = json_object_get(header->plan, "sprt");
    return (SprtPlan){field_real(json, "elo0", NAN), field_real(json, "elo1", NAN),
                      field_real(json, "alpha", NAN), field_real(json, "beta", NAN)};
}

const char *match_time_control_of(const RunHeader *header) {
    return field_text(header->plan, "clock", NULL);
}
