#include "rating/concepts/against_best.h"

#include <math.h>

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

Diagnosis diagnosis_against_best(const RatingRun *run, GArray **best_moves) {
    // Room for all, so that no pair's pointer moves.
    *best_moves = g_array_sized_new(FALSE, TRUE, sizeof(BestMove), run->results->len);
    g_autoptr(GArray) pairs = pair_with_best(run->results, *best_moves);
    Weights weights = weights_of(run->probes);
    Diagnosis diagnosis = diagnosis_of(pairs, (PairedTest){PAIRED_ALPHA}, &weights, false);
    diagnosis.is_of_one_player = true;
    return diagnosis;
}
