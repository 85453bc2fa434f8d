#include "stats/puzzle_rating.h"

#include <math.h>

// So far beyond the puzzles, a player solves all of them or none.
#define REACH 8000

typedef struct {
    double log_likelihood;
    double surplus; // puzzles solved beyond those expected
    double expected_variance, seen_variance;
} Fit;

static Fit fit_at(const GArray *results, double rating) {
    Fit fit = {0};
    for (guint i = 0; i < results->len; i++) {
        const PuzzleResult *result = &g_array_index(results, PuzzleResult, i);
        double lead = (rating - result->rating) / ELO_PER_LOGIT, log_chance = log_logistic(lead);
        double chance = exp(log_chance), surplus = result->solved - chance;
        fit.log_likelihood += log_chance - (1 - result->solved) * lead;
        fit.surplus += surplus;
        fit.expected_variance += chance * (1 - chance);
        fit.seen_variance += surplus * surplus;
    }
    return fit;
}

static double surplus_at(const void *results, double rating) {
    return fit_at(results, rating).surplus;
}

static double likelihood_at(const void *results, double rating) {
    return fit_at(results, rating).log_likelihood;
}

// The likelihood-ratio interval. It widens when the results scatter more than the formula allows,
// as do those of a player who misses easy puzzles and solves hard ones.
Interval puzzle_rating_of(const GArray *results) {
    if (results->len == 0)
        return NO_INTERVAL;
    Interval range = {0, INFINITY, -INFINITY};
    double solved = 0;
    for (guint i = 0; i < results->len; i++) {
        const PuzzleResult *result = &g_array_index(results, PuzzleResult, i);
        range.low = fmin(range.low, result->rating - REACH);
        range.high = fmax(range.high, result->rating + REACH);
        solved += result->solved;
    }
    bool has_none = solved == 0, has_all = solved == results->len;
    double best = has_none  ? range.low
                  : has_all ? range.high
                            : crossing(surplus_at, results, 0, range.low, range.high);
    Fit fit = fit_at(results, best);
    double scatter = has_none || has_all ? 1 : fmax(1, fit.seen_variance / fit.expected_variance);
    double floor = fit.log_likelihood - scatter * Z_95 * Z_95 / 2;
    return (Interval){
        has_none  ? -INFINITY
        : has_all ? INFINITY
                  : best,
        has_none ? -INFINITY : crossing(likelihood_at, results, floor, best, range.low),
        has_all ? INFINITY : crossing(likelihood_at, results, floor, best, range.high)};
}
