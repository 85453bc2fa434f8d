#include "match/settings.h"

#include "player/player.h"

#include <math.h>

bool match_share_clock(GArray *players, GError **error) {
    PlayerSettings *all = (PlayerSettings *)(void *)players->data;
    const char *named = NULL;
    bool has_odds = false;
    for (guint i = 0; i < players->len; i++) {
        has_odds |= named && all[i].clock && !g_str_equal(named, all[i].clock);
        named = named ? named : all[i].clock;
    }
    for (guint i = 0; i < players->len; i++) {
        if (has_odds && !all[i].clock)
            return refuse(error, ERROR_INPUT,
                          "the clocks differ, and player %u has none: put a --clock after its -e, "
                          "or before the first -e",
                          i + 1);
        all[i].clock = has_odds ? all[i].clock : named;
    }
    return true;
}

static const char *own_clock(const MatchSettings *settings, guint player) {
    return player_spec_at(settings->players, player)->info.settings.clock;
}

void match_settle_clock(MatchSettings *settings) {
    for (guint i = 1; i < settings->players->len; i++)
        if (g_strcmp0(own_clock(settings, i), own_clock(settings, 0)) != 0)
            return;
    settings->rules = match_rules(settings, (guint[]){0, 1});
    for (guint i = 0; i < settings->players->len; i++)
        player_spec_at(settings->players, i)->info.settings.clock = NULL;
}

Rules match_rules(const MatchSettings *settings, const guint players[2]) {
    Rules rules = settings->rules;
    for (Color color = WHITE; color <= BLACK; color++)
        if (own_clock(settings, players[color]))
            clock_parse(own_clock(settings, players[color]), &rules.clocks[color], NULL);
    return rules;
}

json_t *sprt_plan_json(const SprtPlan *plan) {
    return json_pack("{sf,sf,sf,sf}", "elo0", plan->elo0, "elo1", plan->elo1, "alpha", plan->alpha,
                     "beta", plan->beta);
}

json_t *match_plan_json(const MatchSettings *settings) {
    const Rules *rules = &settings->rules;
    json_t *plan = json_object();
    g_autofree char *clock = rules->clocks[WHITE].time_ms ? clock_format(rules->clocks) : NULL;
    field_set_int(plan, "games", settings->games);
    field_set_flag(plan, "round-robin", settings->round_robin);
    field_set_text(plan, "openings", book_digest(settings->book));
    field_set_int(plan, "random-plies", settings->random_plies);
    field_set_int(plan, "seed", (gint64)settings->seed);
    field_set_text(plan, "clock", clock);
    field_set_int(plan, "clock-margin", clock || own_clock(settings, 0) ? rules->margin_ms : 0);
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

const char *match_clock_of(const RunHeader *header, guint player) {
    return field_text(header->plan, "clock", run_header_player(header, player)->settings.clock);
}
