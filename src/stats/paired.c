#include "stats/paired.h"

#include <math.h>

#define Z_80_ONE_SIDED 0.8416212335729143
// What a typical blunder loses.
#define LOSS_SWING 0.25

// A sum of squares starts as if about four positions had swung from no points to all. So a few
// positions never decide, and neither do small gains among which a large loss is yet to come.
static double padding(const Share *gains, PairedTest test) {
    double typical = (test.by_loss ? LOSS_SWING : 1) * gains->possible / gains->count;
    return Z_95 * Z_95 * typical * typical;
}

double paired_z(const Share *gains) {
    return gains->count
               ? gains->earned / sqrt(gains->earned_squares + padding(gains, (PairedTest){0}))
               : 0;
}

// How many standard errors make a verdict. Between equal players a gain is as likely as the same
// loss, so exp(t * sum - t^2 * squares / 2) is a supermartingale for every t. Averaging it over a
// normal t (Robbins's mixture) gives a bound that the sum ever crosses with a chance below alpha.
static double critical_z(const Share *gains, PairedTest test) {
    if (!test.sequential)
        return two_sided_z(test.alpha);
    return sqrt(log1p(gains->earned_squares / padding(gains, test)) - 2 * log(test.alpha));
}

// As in Wilson's interval, the spread is taken about the difference under test, which makes the
// ends the roots of a quadratic.
Interval paired_interval(const Share *gains, PairedTest test) {
    Interval anything = {share_value(gains), -1, 1};
    if (gains->count == 0)
        return anything;
    double z = critical_z(gains, test), limit = z * z;
    double a = gains->possible * gains->possible - limit * gains->possible_squares;
    double half_b = gains->earned * gains->possible - limit * gains->products;
    double c =
        gains->earned * gains->earned - limit * (gains->earned_squares + padding(gains, test));
    if (a <= 0)
        return anything;
    double root = sqrt(half_b * half_b - a * c);
    return (Interval){anything.value, fmax(-1, (half_b - root) / a), fmin(1, (half_b + root) / a)};
}

PairedVerdict paired_verdict_of(Interval lead) {
    return lead.low > 0 ? PAIRED_BETTER : lead.high < 0 ? PAIRED_WORSE : PAIRED_INCONCLUSIVE;
}

PairedVerdict paired_verdict(const Share *gains, PairedTest test) {
    return paired_verdict_of(paired_interval(gains, test));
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

void paired_sequence_add(PairedSequence *sequence, guint task, int points, int max_points) {
    if (task != sequence->tasks || sequence->decided)
        return;
    sequence->gain += task % 2 ? points : -points;
    guint epochs = MAX(1, sequence->epochs);
    if (++sequence->tasks % (2 * epochs) != 0)
        return;
    share_add(&sequence->gains, sequence->gain / epochs, max_points);
    sequence->gain = 0;
    PairedTest test = {PAIRED_ALPHA, .sequential = true, sequence->by_loss};
    sequence->decided = paired_verdict(&sequence->gains, test) != PAIRED_INCONCLUSIVE;
}
