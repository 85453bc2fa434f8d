#include "rating/run/solve_time.h"

#include "base/text.h"
#include "chess/variation.h"

// A shallow search often passes through the right move by chance.
enum { PLIES_TO_HOLD = 3, LEAST_DEPTH = 8 };

static bool hear(const Thought *thought, void *listener) {
    SolveTimer *timer = listener;
    const SuiteItem *item = timer->item;
    Move move = variation_first_move(&item->position, thought->pv);
    if (!thought->is_bound) {
        g_free(timer->pv);
        timer->pv = g_strdup(thought->pv);
    }
    if (!move)
        return false;
    bool mates = mate_verdict(item, thought->score, timer->pv) == MATE_BEST;
    if (!timer->is_right)
        timer->since = thought->at;
    timer->is_right = mates || item_points(item, move) >= suite_item_top(item);
    bool has_held = timer->is_right && !thought->is_bound &&
                    thought->at.depth >= MAX(LEAST_DEPTH, timer->since.depth + PLIES_TO_HOLD);
    return timer->stops_when_solved && (item->mate ? mates : has_held);
}

void solve_timer_listen(SolveTimer *timer, Request *request) {
    request->on_thought = hear;
    request->listener = timer;
}

void solve_timer_conclude(const SolveTimer *timer, Result *result) {
    const Answer *answer = result->answer;
    Variation line = variation_read(&timer->item->position, answer->has_score ? timer->pv : NULL);
    result->pv = variation_coordinates(&line);
    if (timer->is_pv_strict && *line.illegal.text)
        result->illegal_in_pv = text_line(line.illegal.text);
    result->points = result_points(result);
    if (result_is_best(result) && result->item.solution_length == 0)
        result->solved_at = timer->is_right
                                ? timer->since
                                : (SearchPoint){answer->time_us, answer->nodes, answer->depth};
}

void solve_timer_clear(SolveTimer *timer) {
    g_free(timer->pv);
}
