#include "rating/concepts/against_norm.h"

#include "rating/elo/calibration.h"

#include <math.h>

enum { LEVEL_REACH = 10 }; // percentage points

// The result of a player that gives the best move.
typedef struct {
    Result result; // its item is borrowed
    Answer answer;
} BestMove;

// A position that the player got right is paired with itself. Later epochs are no new evidence.
static GArray *pair_with_best(const GPtrArray *results, GArray *best_moves) {
    GArray *pairs = g_array_sized_new(FALSE, FALSE, sizeof(Pair), results->len);
    for (guint i = 0; i < results->len; i++) {
        Pair pair = {result_at(results, i), result_at(results, i)};
        const SuiteItem *item = &pair.second->item;
        if (pair.second->epoch > 0)
            continue;
        bool has_missed = pair.second->answer->move && !result_is_best(pair.second);
        Move missed = has_missed ? point_table_best(&item->table) : MOVE_NONE;
        if (missed) {
            BestMove *best = &g_array_index(g_array_set_size(best_moves, best_moves->len + 1),
                                            BestMove, best_moves->len - 1);
            best->answer = (Answer){OUTCOME_MOVE, missed};
            best->result = (Result){
                .item = *item, .answer = &best->answer, .points = point_table_top(&item->table)};
            pair.first = &best->result;
        }
        g_array_append_val(pairs, pair);
    }
    return pairs;
}

// A run holds only the themes that it selected. The calibration knows them all.
static bool has_all_themes(const Suite *suite, const GArray *themes) {
    const Calibration *calibration = calibration_built_in(suite);
    return calibration && themes->len == calibration->themes->len;
}

Habits habits_of(const RatingRun *run, const Score *score, const GArray *themes) {
    const Suite *suite = run->plan.suite;
    // Room for all, so that no pair's pointer moves.
    Habits habits = {.best_moves = g_array_sized_new(FALSE, TRUE, sizeof(BestMove),
                                                     score->answers - score->best)};
    g_autoptr(GArray) pairs = pair_with_best(run->results, habits.best_moves);
    g_autoptr(Profiles) profiles = profiles_of(suite);
    habits.judges = !profiles                                                ? UNJUDGED_NO_PROFILES
                    : !has_all_themes(suite, themes)                         ? UNJUDGED_FEW_THEMES
                    : score->percent.value < profiles->weakest - LEVEL_REACH ? UNJUDGED_TOO_WEAK
                                                                             : JUDGED;
    habits.diagnosis =
        diagnosis_beyond(pairs, habits.judges == JUDGED ? profiles : NULL, score->percent.value,
                         fmax(0, 1 - (double)pairs->len / MAX(1, suite->total)));
    return habits;
}

void habits_clear(Habits *habits) {
    g_clear_pointer(&habits->best_moves, g_array_unref);
}
