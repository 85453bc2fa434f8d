#include "player/player.h"

#include "base/seed.h"
#include "base/text.h"
#include "chess/moves.h"
#include "player/engine/engine.h"
#include "player/ladder/rung.h"

#include <math.h>

struct Player {
    const PlayerSpec *spec;
    void *state;
};

static const PlayerClass *class_of(const char *text) {
    return g_str_has_prefix(text, "llm:")           ? &llm_class
           : g_str_has_prefix(text, REPLIES_PREFIX) ? &replies_class
           : g_str_has_prefix(text, RUNG_PREFIX)    ? &rung_class
           : g_str_equal(text, "human")             ? &human_class
           : g_str_equal(text, "random")            ? &random_class
                                                    : &engine_class;
}

PlayerKind player_kind_named(const char *text) {
    return class_of(text)->kind;
}

// Options before the first -e reach every player, and each keeps only those of its kind.
static void drop_foreign_settings(PlayerInfo *info) {
    PlayerSettings none = player_settings_none();
    if (info->kind != PLAYER_XBOARD)
        info->settings.xboard = none.xboard;
    if (info->kind != PLAYER_LLM)
        info->settings.llm = none.llm;
}

PlayerSpec *player_spec_new(const PlayerSettings *settings, GError **error) {
    g_autoptr(PlayerSpec) spec = g_new0(PlayerSpec, 1);
    spec->info.settings = player_settings_copy(settings);
    spec->class = class_of(settings->engine);
    spec->info.kind = spec->class->kind;
    spec->versions = g_ptr_array_new();
    gint64 from_seconds = llround(1000 * settings->xboard.st);
    spec->limit = (Limit){settings->movetime ? settings->movetime : from_seconds, settings->nodes,
                          (int)settings->depth};
    if (spec->class->prepare && !spec->class->prepare(spec, error))
        return NULL;
    drop_foreign_settings(&spec->info);
    g_autofree char *own_name = spec->info.name;
    spec->info.name = text_excerpt(settings->name ? settings->name
                                   : own_name     ? own_name
                                                  : settings->engine,
                                   200);
    return g_steal_pointer(&spec);
}

PlayerSpec *player_spec_variant(const PlayerSpec *original, const char *name) {
    PlayerSpec variant = {player_info_copy(&original->info), original->class, original->limit,
                          original->prepared, .versions = g_ptr_array_ref(original->versions)};
    g_free(variant.info.name);
    variant.info.name = g_strdup(name);
    return g_memdup2(&variant, sizeof variant);
}

void player_spec_free(PlayerSpec *spec) {
    if (!spec)
        return;
    if (spec->free_prepared && spec->prepared)
        spec->free_prepared(spec->prepared);
    player_info_clear(&spec->info);
    g_clear_pointer(&spec->versions, g_ptr_array_unref);
    g_free(spec);
}

void player_spec_default_movetime(PlayerSpec *spec, gint64 movetime_ms) {
    if (!player_is_engine(&spec->info) || limit_is_set(&spec->limit))
        return;
    spec->limit.movetime_ms = spec->info.settings.movetime = movetime_ms;
}

void player_spec_set_by_clock(PlayerSpec *spec, bool by_clock) {
    if (player_is_engine(&spec->info))
        ((EngineProgram *)spec->prepared)->needs_clock = by_clock;
}

bool player_spec_check_analysis(const PlayerSpec *spec, int multipv, GError **error) {
    if (spec->info.kind != PLAYER_UCI || !isnan(spec->info.settings.random_moves))
        return refuse(error, ERROR_INPUT, "%s cannot analyse: that takes a UCI engine",
                      spec->info.name);
    const EngineOption *option =
        declaration_find(((const EngineProgram *)spec->prepared)->declared, "MultiPV");
    int most = option ? (int)CLAMP(option->max, 1, G_MAXINT) : 1;
    if (multipv > most && most == 1)
        return refuse(error, ERROR_INPUT,
                      "%s has no MultiPV option; use another engine, or --multipv 1",
                      spec->info.name);
    return multipv <= most || refuse(error, ERROR_INPUT, "%s allows MultiPV up to %d, not %d",
                                     spec->info.name, most, multipv);
}

// A cap that cannot count must not look as if it held.
bool players_check_budget(const GPtrArray *specs, const Budget *budget, GError **error) {
    for (guint i = 0; i < specs->len; i++) {
        const PlayerInfo *player = &player_spec_at(specs, i)->info;
        if (budget->max_cost && player_calls_model(player) &&
            isnan(player_cost(player, &(Effort){0})))
            return refuse(error, ERROR_INPUT, "--max-cost needs --price-in and --price-out for %s",
                          player->name);
    }
    return true;
}

char *player_spec_preview(const PlayerSpec *spec, const Request *request) {
    return spec->class->preview ? spec->class->preview(spec, request) : NULL;
}

G_LOCK_DEFINE_STATIC(versions);

void player_spec_note_version(const PlayerSpec *spec, const char *version) {
    G_LOCK(versions);
    if (version && !g_ptr_array_find(spec->versions, version, NULL))
        g_ptr_array_add(spec->versions, (gpointer)version);
    G_UNLOCK(versions);
}

// The answers of two versions would be rated as one player's.
static bool check_version(const PlayerSpec *spec, const char *version, GError **error) {
    G_LOCK(versions);
    if (version && spec->versions->len == 0)
        g_ptr_array_add(spec->versions, (gpointer)version);
    bool is_known = !version || g_ptr_array_find(spec->versions, version, NULL);
    const char *first = is_known ? NULL : spec->versions->pdata[0];
    G_UNLOCK(versions);
    return is_known ||
           refuse(error, ERROR_INPUT,
                  "the version of %s has changed from %s to %s. Name one version in -e, or start "
                  "a new run",
                  spec->info.name, first, version);
}

Player *player_new(const PlayerSpec *spec) {
    Player *player = g_new0(Player, 1);
    player->spec = spec;
    player->state = spec->class->start ? spec->class->start(spec) : NULL;
    return player;
}

void player_free(Player *player) {
    if (player && player->spec->class->stop)
        player->spec->class->stop(player->state);
    g_free(player);
}

void player_expect_game(Player *player) {
    if (player && player->spec->class->expect_game)
        player->spec->class->expect_game(player->state);
}

static bool happens(double percent, guint64 draw) {
    return (double)(draw % 1000000) < percent * 10000;
}

// The player is asked even when a random move replaces its own, so that it follows the game.
static void maybe_play_random(const PlayerSpec *spec, const Request *request, Answer *answer) {
    double percent = spec->info.settings.random_moves;
    guint64 draw =
        seed_derive(seed_derive_text(request->seed, "dilute"), game_plies(request->game));
    if (answer->outcome != OUTCOME_MOVE || !happens(percent, draw))
        return;
    answer->move = moves_pick(game_position(request->game), seed_derive(draw, 0));
    answer->has_score = false;
}

Answer *player_play(Player *player, const Request *request, GError **error) {
    const PlayerSpec *spec = player->spec;
    // Never at the first move, or an opponent could win without a move of its own.
    if (!request->new_game &&
        happens(spec->info.settings.random_resign, seed_derive_text(request->seed, "resign"))) {
        Answer *resignation = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
        resignation->resigned = true;
        return resignation;
    }
    gint64 started = g_get_monotonic_time();
    g_autoptr(Answer) answer = spec->class->play(player->state, spec, request, error);
    if (!answer || !check_version(spec, answer->effort.version, error))
        return NULL;
    if (answer->time_us == 0)
        answer->time_us = g_get_monotonic_time() - started;
    maybe_play_random(spec, request, answer);
    return g_steal_pointer(&answer);
}
