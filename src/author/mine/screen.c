#include "author/mine/screen.h"

#include "base/seed.h"

enum {
    FIRST_MOVE = 10,      // earlier positions are opening theory
    MIN_PLIES_APART = 12, // closer positions of a game ask the same question
    // The analyst's effort at each stage, as a divisor of the deep search's.
    GLANCE = 640,
    LOOK = 128,
    CONFIRM = 32,
};

// Margins inside the deep search's criteria keep few deep searches from being spent in vain. Each
// second row is for scarce themes, where games cost more than searches. Gaps are above
// Screen.min_gap.
static const Criteria glance_criteria[2] = {
    {.max_score = 230, .min_gap = 10, .max_gap = 235, .max_gain = 1},
    {.max_score = 300, .min_gap = -15, .max_gap = 285, .max_gain = 1},
};
static const Criteria search_criteria[2] = {
    {.max_score = 190, .min_gap = 22, .max_gap = 175, .max_gain = 0},
    {.max_score = 230, .min_gap = 10, .max_gap = 235, .max_gain = 1},
};

// One position on its way through the stages.
typedef struct {
    const Screen *screen;
    MineWorker *worker;
    const Game *game;
    guint ply;
    const Position *position;
    Move move; // the best so far
    ThemeSet themes;
} Trial;

// Each stage gives false to drop the position, and also sets `error` if it could not tell.
typedef bool (*Stage)(Trial *trial, GError **error);

static bool is_eligible(Trial *trial, G_GNUC_UNUSED GError **error) {
    return trial->position->fullmove >= FIRST_MOVE &&
           !g_hash_table_contains(trial->screen->refused, trial->position) &&
           (criteria_position_themes(trial->game, trial->ply) & trial->screen->wanted);
}

// A search of two lines. Its best move becomes the trial's, unless it must `insist` on the old one.
static bool passes_search(Trial *trial, int divisor, const Criteria by_scarcity[2], bool insist,
                          GError **error) {
    const Screen *screen = trial->screen;
    g_autoptr(Answer) answer = mine_analyse(trial->worker, trial->position, 2, divisor, error);
    if (!answer || trusted_line_count(answer) < 2)
        return false;
    if (!insist) {
        trial->move = answer_line(answer, 0)->pv[0];
        trial->themes = criteria_move_themes(trial->game, trial->ply, trial->move) & screen->wanted;
    }
    Criteria criteria = by_scarcity[(trial->themes & screen->scarce) != 0];
    criteria.min_gap += screen->min_gap;
    criteria.max_gap += screen->min_gap;
    return trial->themes && criteria_judge(trial->position, answer, trial->move, trial->themes,
                                           &criteria) == VERDICT_KEPT;
}

static bool passes_glance(Trial *trial, GError **error) {
    return passes_search(trial, GLANCE, glance_criteria, false, error);
}

static bool has_clear_best_move(Trial *trial, GError **error) {
    return passes_search(trial, LOOK, search_criteria, false, error);
}

static bool is_missed_by_a_scout(Trial *trial, GError **error) {
    const MineEngines *engines = trial->worker->engines;
    for (guint i = 0; i < engines->scout_count; i++) {
        g_autoptr(Answer) answer =
            mine_ask(trial->worker, &engines->scouts[i], trial->position, error);
        if (!answer)
            return false;
        if (answer->outcome == OUTCOME_MOVE && answer->move != trial->move)
            return true;
    }
    return false;
}

static bool holds_when_deepened(Trial *trial, GError **error) {
    return passes_search(trial, CONFIRM, search_criteria, true, error);
}

static bool passes_all(Trial *trial, GError **error) {
    static const Stage stages[] = {is_eligible, passes_glance, has_clear_best_move,
                                   is_missed_by_a_scout, holds_when_deepened};
    for (guint i = 0; i < G_N_ELEMENTS(stages); i++)
        if (!stages[i](trial, error))
            return false;
    return true;
}

// In game order, the limit of two would favour early positions.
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

ScreenedGame *screen_game(const Screen *screen, MineWorker *worker, const Game *game,
                          GError **error) {
    ScreenedGame found = {0};
    g_autofree guint *plies = shuffled_plies(game_plies(game), screen->seed);
    Trial last = {0};
    for (guint i = 0; i < game_plies(game) && found.count < SCREEN_MAX_PER_GAME; i++) {
        if (last.move && ABS((int)plies[i] - (int)last.ply) < MIN_PLIES_APART)
            continue;
        Trial trial = {screen, worker, game, plies[i], game_position_at(game, plies[i]), 0, 0};
        GError *failure = NULL;
        if (passes_all(&trial, &failure) && trial.move != last.move) {
            found.candidates[found.count].position = position_without_clocks(*trial.position);
            found.candidates[found.count].move = trial.move;
            found.candidates[found.count++].themes = trial.themes;
            last = trial;
        }
        if (failure) {
            g_propagate_error(error, failure);
            return NULL;
        }
    }
    found.faults = worker->faults;
    return g_memdup2(&found, sizeof found);
}
