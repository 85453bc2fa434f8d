#include "report/measures.h"

#include "chess/exchange.h"
#include "chess/moves.h"

#include <math.h>

// Whether some capture in reply wins more than the move took.
static bool hangs_material(const Position *position, Move move) {
    Position after = position_after(position, move);
    int taken = -material_balance(&after) - material_balance(position);
    MoveList replies;
    moves_generate(&after, &replies);
    for (int i = 0; i < replies.count; i++)
        if (position_captured(&after, replies.moves[i]) &&
            exchange_gain(&after, replies.moves[i]) > taken)
            return true;
    return false;
}

static double share_within_range(const Share *share) {
    return CLAMP(share_value(share), 0, 1);
}

void measures_of(const Summary *summary, double *measures) {
    const Tally *all = &summary->all;
    guint listed = 0, safe = 0, themes = summary->themes->len;
    for (guint i = 0; i < summary->results->len; i++) {
        const SuiteItem *item = &summary_result(summary, i)->item;
        Move move = summary_result(summary, i)->answer->move;
        bool is_listed = move && point_table_points(&item->table, move) > 0;
        listed += is_listed;
        safe += is_listed || (move && !hangs_material(&item->position, move));
    }
    measures[MEASURE_SCORE] = share_within_range(&all->score);
    measures[MEASURE_V3_SCORE] =
        all->classic.count == all->score.count ? share_within_range(&all->classic) : NAN;
    measures[MEASURE_BEST] = all->best / all->score.count;
    measures[MEASURE_LISTED] = listed / all->score.count;
    measures[MEASURE_SAFE] = safe / all->score.count;
    for (guint i = 0; i < MEASURED_THEMES; i++)
        measures[MEASURE_THEME + i] =
            themes == MEASURED_THEMES ? share_within_range(&summary_theme(summary, i)->score) : NAN;
}
