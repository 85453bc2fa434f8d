#include "stats/paired.h"

#include <math.h>

#define Z_80_ONE_SIDED 0.8416212335729143

// A sum of squares starts as if about four positions had swung from no points to all. So a few
// positions never decide, and neither do small gains among which a large loss is yet to come.
static double padding(const Share *gains) {
    double typical = gains->possible / gains->count;
    return Z_95 * Z_95 * typical * typical;
}

static double two_sided_z(double alpha) {
    double low = 0, high = 10;
    for (int step = 0; step < 50; step++) {
        double middle = (low + high) / 2;
        *(erfc(middle / G_SQRT2) > alpha ? &low : &high) = middle;
    }
    return high;
}

// How many standard errors make a verdict. Between equal players a gain is as likely as the same
// loss, so exp(t * sum - t^2 * squares / 2) is a supermartingale for every t. Averaging it over a
// normal t (Robbins's mixture) gives a bound that the sum ever crosses with a chance below alpha.
static double critical_z(const Share *gains, PairedTest test) {
    if (!test.sequential)
        return two_sided_z(test.alpha);
    return sqrt(log1p(gains->earned_squares / padding(gains)) - 2 * log(test.alpha));
}

// As in Wilson's interval, the spread is taken about the difference under test, which makes the
// ends the roots of a quadratic.
Interval paired_interval(const Share *gains, PairedTest test) {
    Interval anything = {-1, 1};
    if (gains->count == 0)
        return anything;
    double z = critical_z(gains, test), limit = z * z;
    double a = gains->possible * gains->possible - limit * gains->possible_squares;
    double half_b = gains->earned * gains->possible - limit * gains->products;
    double c = gains->earned * gains->earned - limit * (gains->earned_squares + padding(gains));
    if (a <= 0)
        return anything;
    double root = sqrt(half_b * half_b - a * c);
    return (Interval){fmax(-1, (half_b - root) / a), fmin(1, (half_b + root) / a)};
}

PairedVerdict paired_verdict(const Share *gains, PairedTest test) {
    Interval interval = paired_interval(gains, test);
    return interval.low > 0    ? PAIRED_BETTER
           : interval.high < 0 ? PAIRED_WORSE
                               : PAIRED_INCONCLUSIVE;
}

double paired_detectable(const Share *gains, PairedTest test) {
    Interval interval = paired_interval(gains, test);
    double margin = (interval.high - interval.low) / 2;
    return fmin(1, margin * (1 + Z_80_ONE_SIDED / critical_z(gains, test)));
}

const char *paired_verdict_name(PairedVerdict verdict) {
    static const char *const names[] = {"inconclusive", "better", "worse"};
    return names[verdict];
}

typedef struct {
    int points, max_points;
} Waiting;

PairedSequence *paired_sequence_new(bool stops) {
    PairedSequence *sequence = g_new0(PairedSequence, 1);
    sequence->stops = stops;
    sequence->waiting = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return sequence;
}

void paired_sequence_free(PairedSequence *sequence) {
    if (!sequence)
        return;
    g_hash_table_unref(sequence->waiting);
    g_free(sequence);
}

static bool take_next_pair(PairedSequence *sequence) {
    guint task = 2 * (guint)sequence->gains.count;
    const Waiting *first = g_hash_table_lookup(sequence->waiting, GUINT_TO_POINTER(task));
    const Waiting *second = g_hash_table_lookup(sequence->waiting, GUINT_TO_POINTER(task + 1));
    if (!first || !second)
        return false;
    share_add(&sequence->gains, second->points - first->points, first->max_points);
    g_hash_table_remove(sequence->waiting, GUINT_TO_POINTER(task));
    g_hash_table_remove(sequence->waiting, GUINT_TO_POINTER(task + 1));
    return true;
}

void paired_sequence_add(PairedSequence *sequence, guint task, int points, int max_points) {
    Waiting answer = {points, max_points};
    g_hash_table_insert(sequence->waiting, GUINT_TO_POINTER(task),
                        g_memdup2(&answer, sizeof answer));
    PairedTest test = {PAIRED_ALPHA, .sequential = true};
    while (!sequence->decided && take_next_pair(sequence))
        sequence->decided =
            sequence->stops && paired_verdict(&sequence->gains, test) != PAIRED_INCONCLUSIVE;
}
