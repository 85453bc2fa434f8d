#include "player/class.h"

#include "base/seed.h"
#include "base/text.h"
#include "chess/moves.h"
#include "player/engine/engine.h"

#include <string.h>

struct Player {
    const PlayerSpec *spec;
    void *state;
};

static const PlayerClass *class_of(const char *text) {
    if (g_str_has_prefix(text, "llm:"))
        return &llm_class;
    if (g_str_equal(text, "human"))
        return &human_class;
    return g_str_equal(text, "random") ? &random_class : &engine_class;
}

PlayerSpec *player_spec_new(json_t *settings, GError **error) {
    g_autoptr(PlayerSpec) spec = g_new0(PlayerSpec, 1);
    spec->settings = json_incref(settings);
    spec->text = g_strdup(field_text(settings, "engine", ""));
    spec->kind = class_of(spec->text);
    gint64 from_seconds = (gint64)(1000 * field_real(settings, "st", 0) + 0.5);
    spec->limit = (Limit){.movetime_ms = field_int(settings, "movetime", from_seconds),
                          .nodes = field_int(settings, "nodes", 0),
                          .depth = (int)field_int(settings, "depth", 0)};
    if (!spec->kind->prepare(spec, error))
        return NULL;
    g_autofree char *own_name = g_steal_pointer(&spec->name);
    spec->name = text_excerpt(field_text(settings, "name", own_name ? own_name : spec->text), 200);
    return g_steal_pointer(&spec);
}

void player_spec_free(PlayerSpec *spec) {
    if (!spec)
        return;
    if (spec->free_shared && spec->shared)
        spec->free_shared(spec->shared);
    json_decref(spec->settings);
    g_free(spec->text);
    g_free(spec->name);
    g_free(spec->sha256);
    g_free(spec);
}

bool player_spec_is_engine(const PlayerSpec *spec) {
    return spec->kind == &engine_class;
}

void player_spec_default_movetime(PlayerSpec *spec, gint64 movetime_ms) {
    if (!player_spec_is_engine(spec) || limit_is_set(&spec->limit))
        return;
    spec->limit.movetime_ms = movetime_ms;
    field_set_int(spec->settings, "movetime", movetime_ms);
}

const char *player_spec_kind(const PlayerSpec *spec) {
    return player_spec_is_engine(spec) ? engine_protocol_name(spec) : spec->kind->name;
}

bool player_spec_check_analysis(const PlayerSpec *spec, int multipv, GError **error) {
    if (!g_str_equal(player_spec_kind(spec), "uci") || field_has(spec->settings, "random-moves"))
        return refuse(error, ERROR_INPUT, "%s cannot analyse: that takes a UCI engine", spec->name);
    int most = engine_most_lines(spec);
    if (multipv > most && most == 1)
        return refuse(error, ERROR_INPUT,
                      "%s has no MultiPV option; use another engine, or --multipv 1", spec->name);
    return multipv <= most || refuse(error, ERROR_INPUT, "%s allows MultiPV up to %d, not %d",
                                     spec->name, most, multipv);
}

char *player_spec_preview(const PlayerSpec *spec, const Request *request) {
    return spec->kind->preview ? spec->kind->preview(spec, request) : NULL;
}

Player *player_new(const PlayerSpec *spec) {
    Player *player = g_new0(Player, 1);
    player->spec = spec;
    player->state = spec->kind->start ? spec->kind->start(spec) : NULL;
    return player;
}

void player_free(Player *player) {
    if (player && player->spec->kind->stop)
        player->spec->kind->stop(player->state);
    g_free(player);
}

// The player is asked even when a random move replaces its own, so that it follows the game.
static void dilute(const PlayerSpec *spec, const Request *request, Answer *answer) {
    double percent = field_real(spec->settings, "random-moves", 0);
    guint64 draw =
        seed_derive(seed_derive_text(request->seed, "dilute"), game_plies(request->game));
    if (answer->outcome != OUTCOME_MOVE || (double)(draw % 1000000) >= percent * 10000)
        return;
    answer->move = moves_pick(game_position(request->game), seed_derive(draw, 0));
    answer->has_score = false;
}

Answer *player_play(Player *player, const Request *request, GError **error) {
    const PlayerSpec *spec = player->spec;
    gint64 started = g_get_monotonic_time();
    Answer *answer = spec->kind->play(player->state, spec, request, error);
    if (!answer)
        return NULL;
    if (answer->time_us == 0)
        answer->time_us = g_get_monotonic_time() - started;
    dilute(spec, request, answer);
    return answer;
}
