#include "match/settings.h"

#include "chess/pgn/reader.h"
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

bool match_can_repeat(const MatchSettings *settings) {
    guint steady = 0;
    for (guint i = 0; i < settings->players->len; i++) {
        const PlayerInfo *player = &player_spec_at(settings->players, i)->info;
        steady += player->kind != PLAYER_RANDOM && player->kind != PLAYER_HUMAN;
    }
    return steady >= 2 && !settings->random_plies;
}

Rules match_rules(const MatchSettings *settings, const guint players[2]) {
    Rules rules = settings->rules;
    for (Color color = WHITE; color <= BLACK; color++)
        if (own_clock(settings, players[color]))
            clock_parse(own_clock(settings, players[color]), &rules.clocks[color], NULL);
    // As when the rungs were rated: a player with random moves can throw away any position.
    for (Color color = WHITE; settings->is_ladder && color <= BLACK; color++)
        if (player_spec_at(settings->players, players[color])->info.settings.random_moves > 0)
            rules.win = rules.draw = (Adjudication){0};
    return rules;
}

json_t *sprt_plan_json(const SprtPlan *plan) {
    return json_pack("{sf,sf,sf,sf,ss*,so*}", "elo0", plan->elo0, "elo1", plan->elo1, "alpha",
                     plan->alpha, "beta", plan->beta, "model",
                     plan->is_normalized ? "normalized" : NULL, "two_sided",
                     plan->is_two_sided ? json_true() : NULL);
}

json_t *match_plan_json(const MatchSettings *settings) {
    const Rules *rules = &settings->rules;
    json_t *plan = json_object();
    g_autofree char *clock = rules->clocks[WHITE].time_ms ? clock_format(rules->clocks) : NULL;
    g_autofree char *digest =
        settings->book ? book_digest(settings->book, (settings->games + 1) / 2) : NULL;
    field_set_int(plan, "games", settings->games);
    field_set_flag(plan, "round-robin", settings->round_robin);
    field_set_text(plan, "openings", digest);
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
    if (settings->is_ladder)
        field_set_flag(plan, "ladder", true);
    return plan;
}

json_t *match_about_json(const MatchSettings *settings) {
    g_autoptr(json_t) about = json_object();
    if (book_name(settings->book))
        field_set_text(about, "openings", book_name(settings->book));
    const BookRequest *book = &settings->openings;
    if (book->path && !book->is_built_in)
        field_set(about, "book",
                  json_pack("{so,si,sb,sb}", "path", value_text(book->path), "plies",
                            book->max_plies, "shuffle", book->shuffle, "skip-bad", book->skip_bad));
    if (settings->precision > 0)
        field_set_real(about, "precision", settings->precision);
    if (settings->notes && *settings->notes)
        field_set(about, "notes", value_texts((const char *const *)settings->notes));
    return json_object_size(about) ? g_steal_pointer(&about) : NULL;
}

static Adjudication adjudication_from(const json_t *numbers) {
    return (Adjudication){(int)json_integer_value(json_array_get(numbers, 0)),
                          (int)json_integer_value(json_array_get(numbers, 1)),
                          (int)json_integer_value(json_array_get(numbers, 2))};
}

StoredMatch match_stored_in(const RunHeader *header) {
    const json_t *plan = header->plan, *sprt = json_object_get(plan, "sprt");
    const json_t *book = json_object_get(header->about, "book");
    const char *name = field_text(header->about, "openings", NULL);
    return (StoredMatch){
        .games = (guint)field_int_within(plan, "games", 0, RUN_MAX_TASKS),
        .random_plies = (guint)field_int_within(plan, "random-plies", 0, G_MAXINT),
        .book = name,
        .openings = {.path = g_intern_string(field_text(book, "path", name)),
                     .max_plies = (guint)field_int(book, "plies", PGN_MAX_PLIES),
                     .shuffle = field_flag(book, "shuffle"),
                     .skip_bad = field_flag(book, "skip-bad")},
        .seed = (guint64)field_int(plan, "seed", 0),
        .precision = field_real(header->about, "precision", 0),
        .rules = {.max_moves = (int)field_int_within(plan, "max-moves", 0, G_MAXINT),
                  .win = adjudication_from(json_object_get(plan, "adjudicate-win")),
                  .draw = adjudication_from(json_object_get(plan, "adjudicate-draw"))},
        .sprt = {field_real(sprt, "elo0", NAN), field_real(sprt, "elo1", NAN),
                 field_real(sprt, "alpha", NAN), field_real(sprt, "beta", NAN),
                 g_str_equal(field_text(sprt, "model", ""), "normalized"),
                 field_flag(sprt, "two_sided")},
        .is_ladder = field_flag(plan, "ladder"),
    };
}

const char *match_stored_note(const RunHeader *header, guint index) {
    return json_string_value(json_array_get(json_object_get(header->about, "notes"), index));
}

const char *match_clock_of(const RunHeader *header, guint player) {
    return field_text(header->plan, "clock", run_header_player(header, player)->settings.clock);
}
