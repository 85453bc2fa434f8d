#include "stats/puzzle_rating.h"

#include <math.h>

#define SLOPE (G_LN10 / 400)
// So far beyond the puzzles, a player solves all of them or none.
#define REACH 8000

typedef struct {
    double log_likelihood;
    double surplus; // puzzles solved beyond those expected
    double expected_variance, seen_variance;
} Fit;

static double log_of_logistic(double x) {
    return fmin(x, 0) - log1p(exp(-fabs(x)));
}

static Fit fit_at(const GArray *results, double rating) {
    Fit fit = {0};
    for (guint i = 0; i < results->len; i++) {
        const PuzzleResult *result = &g_array_index(results, PuzzleResult, i);
        double lead = SLOPE * (rating - result->rating), log_chance = log_of_logistic(lead);
        double chance = exp(log_chance), surplus = result->solved - chance;
        fit.log_likelihood += log_chance - (1 - result->solved) * lead;
        fit.surplus += surplus;
        fit.expected_variance += chance * (1 - chance);
        fit.seen_variance += surplus * surplus;
    }
    return fit;
}

static double likeliest_within(const GArray *results, Interval range) {
    while (range.high - range.low > 0.01) {
        double middle = (range.low + range.high) / 2;
        *(fit_at(results, middle).surplus > 0 ? &range.low : &range.high) = middle;
    }
    return range.low;
}

// Where the log-likelihood falls to `floor`, on the way from `inside` to `outside`.
static double end_between(const GArray *results, double inside, double outside, double floor) {
    while (fabs(inside - outside) > 0.01) {
        double middle = (inside + outside) / 2;
        *(fit_at(results, middle).log_likelihood > floor ? &inside : &outside) = middle;
    }
    return inside;
}

// The likelihood-ratio interval. It widens when the results scatter more than the formula allows,
// as do those of a player who misses easy puzzles and solves hard ones.
PuzzleRating puzzle_rating_of(const GArray *results) {
    if (results->len == 0)
        return (PuzzleRating){0};
    Interval range = {INFINITY, -INFINITY};
    double solved = 0;
    for (guint i = 0; i < results->len; i++) {
        const PuzzleResult *result = &g_array_index(results, PuzzleResult, i);
        range.low = fmin(range.low, result->rating - REACH);
        range.high = fmax(range.high, result->rating + REACH);
        solved += result->solved;
    }
    bool has_none = solved == 0, has_all = solved == results->len;
    double best = has_none ? range.low : has_all ? range.high : likeliest_within(results, range);
    Fit fit = fit_at(results, best);
    double scatter = has_none || has_all ? 1 : fmax(1, fit.seen_variance / fit.expected_variance);
    double floor = fit.log_likelihood - scatter * Z_95 * Z_95 / 2;
    Interval interval = {has_none ? -INFINITY : end_between(results, best, range.low, floor),
                         has_all ? INFINITY : end_between(results, best, range.high, floor)};
    return (PuzzleRating){results->len, has_none ? -INFINITY : has_all ? INFINITY : best, interval};
}
