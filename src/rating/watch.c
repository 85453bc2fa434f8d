#include "rating/watch.h"

#include "chess/variation.h"

// A shallow search often passes through the right move by chance.
enum { PLIES_TO_HOLD = 3, LEAST_DEPTH = 8 };

static bool hear(const Thought *thought, void *listener) {
    Watch *watch = listener;
    const SuiteItem *item = watch->item;
    Move move = variation_first_move(&item->position, thought->pv);
    if (!thought->is_bound) {
        g_free(watch->pv);
        watch->pv = g_strdup(thought->pv);
    }
    if (!move)
        return false;
    bool mates = mate_verdict(item, thought->score, watch->pv) == MATE_BEST;
    if (!watch->is_right)
        watch->since = thought->at;
    watch->is_right = mates || item_points(item, move) >= suite_item_top(item);
    bool has_held = watch->is_right && !thought->is_bound &&
                    thought->at.depth >= MAX(LEAST_DEPTH, watch->since.depth + PLIES_TO_HOLD);
    return watch->stops_when_solved && (item->mate ? mates : has_held);
}

void watch_listen(Watch *watch, Request *request) {
    request->on_thought = hear;
    request->listener = watch;
}

void watch_conclude(const Watch *watch, Result *result) {
    const Answer *answer = result->answer;
    Variation line = variation_read(&watch->item->position, answer->has_score ? watch->pv : NULL);
    result->pv = variation_coordinates(&line);
    result->points = result_points(result);
    if (result_is_best(result) && result->item.solution_length == 0)
        result->solved_at = watch->is_right
                                ? watch->since
                                : (SearchPoint){answer->time_us, answer->nodes, answer->depth};
}

void watch_clear(Watch *watch) {
    g_free(watch->pv);
}
