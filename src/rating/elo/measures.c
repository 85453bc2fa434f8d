#include "rating/elo/measures.h"

#include "chess/exchange.h"
#include "chess/moves.h"

#include <math.h>

int measures_material_hung(const Position *position, Move move) {
    Position after = position_after(position, move);
    int taken = -material_balance(&after) - material_balance(position);
    MoveList replies;
    moves_generate(&after, &replies);
    int hung = 0;
    for (int i = 0; i < replies.count; i++)
        if (position_captured(&after, replies.moves[i])) {
            int gain = exchange_gain(&after, replies.moves[i]);
            hung = MAX(hung, gain - taken);
        }
    return hung;
}

static double within_range(double share) {
    return CLAMP(share, 0, 1);
}

void measures_of(const GPtrArray *results, const Score *score, const GArray *themes,
                 double *measures) {
    double listed = 0, safe = 0;
    for (guint i = 0; i < results->len; i++) {
        const SuiteItem *item = &result_at(results, i)->item;
        Move move = result_at(results, i)->answer->move;
        bool is_listed = item_points(item, move) > 0;
        listed += is_listed;
        safe += is_listed || (move && !measures_material_hung(&item->position, move));
    }
    measures[MEASURE_SCORE] = within_range(score_level(score).value);
    measures[MEASURE_V3_SCORE] = within_range(score->classic_share);
    measures[MEASURE_BEST] = (double)score->best / results->len;
    measures[MEASURE_LISTED] = listed / results->len;
    measures[MEASURE_SAFE] = safe / results->len;
    measures[MEASURE_LEGAL] = score->has_values ? 1 - share_value(&score->illegal) : NAN;
    for (guint i = 0; i < MEASURED_THEMES; i++)
        measures[MEASURE_THEME + i] =
            themes->len == MEASURED_THEMES
                ? within_range(score_level(&group_at(themes, i)->score).value)
                : NAN;
}
