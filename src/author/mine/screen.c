#include "author/mine/screen.h"

#include "base/seed.h"
#include "chess/fen.h"
#include "chess/notation.h"

enum {
    FIRST_MOVE = 10,      // earlier positions are opening theory
    MIN_PLIES_APART = 12, // closer positions of a game ask the same question
};

Answer *trial_search(const Trial *trial, int lines, int divisor, GError **error) {
    g_autoptr(Answer) answer = mine_analyse(trial->worker, trial->position, lines, divisor, error);
    return answer && trusted_line_count(answer) >= 2 ? g_steal_pointer(&answer) : NULL;
}

static bool is_candidate(Trial *trial, GError **error) {
    return trial->position->fullmove >= FIRST_MOVE &&
           !g_hash_table_contains(trial->screen->refused, trial->position) &&
           trial->screen->preset->passes(trial, error);
}

// In game order, the limit for a game would favour early positions.
static guint *shuffled_plies(guint count, guint64 seed) {
    g_autoptr(GRand) random = seed_generator(seed);
    guint *plies = g_new0(guint, count);
    for (guint i = 0; i < count; i++) {
        guint other = (guint)g_rand_int_range(random, 0, (gint32)i + 1);
        plies[i] = plies[other];
        plies[other] = i;
    }
    return plies;
}

static bool is_near_another(const guint *taken, guint count, guint ply) {
    for (guint i = 0; i < count; i++)
        if (ABS((int)ply - (int)taken[i]) < MIN_PLIES_APART)
            return true;
    return false;
}

static bool repeats_a_move(const ScreenedGame *found, Move move) {
    for (guint i = 0; i < found->count; i++)
        if (found->candidates[i].move == move)
            return true;
    return false;
}

ScreenedGame *screen_game(const Screen *screen, MineWorker *worker, const Game *game,
                          GError **error) {
    ScreenedGame found = {0};
    g_autofree guint *plies = shuffled_plies(game_plies(game), screen->seed);
    guint taken[SCREEN_MAX_PER_GAME] = {0};
    for (guint i = 0; i < game_plies(game) && found.count < screen->preset->per_game; i++) {
        if (is_near_another(taken, found.count, plies[i]))
            continue;
        Trial trial = {screen, worker, game, plies[i], game_position_at(game, plies[i]), 0, 0};
        GError *failure = NULL;
        if (is_candidate(&trial, &failure) && !repeats_a_move(&found, trial.move)) {
            taken[found.count] = trial.ply;
            found.candidates[found.count].position = position_without_clocks(*trial.position);
            found.candidates[found.count].move = trial.move;
            found.candidates[found.count++].themes = trial.themes;
        }
        if (failure) {
            g_propagate_error(error, failure);
            return NULL;
        }
    }
    found.faults = worker->faults;
    return g_memdup2(&found, sizeof found);
}

static json_t *encode(const void *record) {
    const ScreenedGame *game = record;
    json_t *list = json_array();
    for (guint i = 0; i < game->count; i++)
        json_array_append_new(list,
                              json_pack("{ss,ss,si}", "fen",
                                        fen_format_short(&game->candidates[i].position).text,
                                        "move", move_coordinates(game->candidates[i].move).text,
                                        "themes", (int)game->candidates[i].themes));
    return json_pack("{so,si}", "candidates", list, "faults", game->faults);
}

static void *decode(const json_t *json, G_GNUC_UNUSED const void *context, GError **error) {
    const json_t *list = json_object_get(json, "candidates");
    if (json_array_size(list) > SCREEN_MAX_PER_GAME)
        return refuse_null(error, ERROR_INPUT, "a game has too many candidates");
    ScreenedGame game = {.faults = (guint)field_int(json, "faults", 0),
                         .count = (guint)json_array_size(list)};
    for (guint i = 0; i < game.count; i++) {
        const json_t *stored = json_array_get(list, i);
        Position *position = &game.candidates[i].position;
        if (!fen_parse(field_text(stored, "fen", ""), position, error) ||
            !move_read(position, field_text(stored, "move", ""), &game.candidates[i].move, error))
            return NULL;
        game.candidates[i].themes = (ThemeSet)field_int(stored, "themes", 0);
    }
    return g_memdup2(&game, sizeof game);
}

const RecordFormat screened_game_format = {encode, decode, g_free};
