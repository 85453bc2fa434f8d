#include "compare/elo_gap.h"

#include <math.h>

// Coprime to the numbers of themes, so that no block is one theme of a suite that alternates them.
enum { BLOCKS = 23 };

// What percentage points are worth half way between the two players.
static double in_elo(Summary *const *sides, double percent) {
    const Curve *curve = &sides[0]->calibration->percent;
    double middle = (sides[0]->score.percent.value + sides[1]->score.percent.value) / 2;
    return curve_elo_at(curve, (middle + percent / 2) / 100) -
           curve_elo_at(curve, (middle - percent / 2) / 100);
}

static double gap_without_block(const Summary *first, const GArray *pairs, guint block) {
    double elo[2];
    for (int side = 0; side < 2; side++) {
        g_autoptr(GPtrArray) results = g_ptr_array_sized_new(pairs->len);
        for (guint i = 0; i < pairs->len; i++)
            if (i % BLOCKS != block)
                g_ptr_array_add(results, (gpointer)(side ? pair_at(pairs, i)->second
                                                         : pair_at(pairs, i)->first));
        elo[side] = estimate_elo(first->calibration, first->run->plan.suite, results);
    }
    return elo[1] - elo[0];
}

// The jackknife. It also sees the noise in the measures other than points, such as blunders.
static double standard_error(const Summary *first, const GArray *pairs) {
    if (pairs->len < BLOCKS)
        return 0;
    double sum = 0, squares = 0;
    for (guint block = 0; block < BLOCKS; block++) {
        double gap = gap_without_block(first, pairs, block);
        sum += gap;
        squares += gap * gap;
    }
    return sqrt(fmax(0, squares - sum * sum / BLOCKS) * (BLOCKS - 1) / BLOCKS);
}

EloGap elo_gap_of(Summary *const *sides, const GArray *pairs, const Difference *score,
                  double detectable_percent) {
    if (!summary_has_elo(sides[0]) || !summary_has_elo(sides[1]) || summary_is_ccrl(sides[0]) ||
        summary_is_ccrl(sides[1]))
        return (EloGap){NO_INTERVAL, NAN};
    double difference = sides[1]->estimates.all.elo.value - sides[0]->estimates.all.elo.value;
    // The interval of the points allows for few positions and for an early stop.
    double centre = in_elo(sides, score->percent.value),
           least = Z_95 * standard_error(sides[0], pairs);
    return (EloGap){{difference,
                     difference - fmax(least, centre - in_elo(sides, score->percent.low)),
                     difference + fmax(least, in_elo(sides, score->percent.high) - centre)},
                    in_elo(sides, detectable_percent)};
}
