// A value with its interval, which is one of 95% unless its owner says otherwise.
#pragma once

#include "stats/numeric.h"

#include <stdbool.h>

// Where the data gives no bound on one side, that end is infinite, and the value may be too. Where
// there is no value, it is NaN.
typedef struct {
    double value, low, high;
} Interval;

#define NO_INTERVAL ((Interval){NAN, NAN, NAN})

static inline Interval interval_around(double value, double margin) {
    return (Interval){value, value - margin, value + margin};
}

static inline Interval interval_in_percent(Interval share) {
    return (Interval){100 * share.value, 100 * share.low, 100 * share.high};
}

// Allows for a further, independent error that reaches so far below and above.
static inline Interval interval_widened(Interval interval, double below, double above) {
    double value = interval.value;
    return isfinite(value) ? (Interval){value, value - hypot(value - interval.low, below),
                                        value + hypot(interval.high - value, above)}
                           : (Interval){value, interval.low - below, interval.high + above};
}

// How far the farther end lies from the value.
static inline double interval_margin(Interval interval) {
    return isfinite(interval.value)
               ? fmax(interval.high - interval.value, interval.value - interval.low)
               : INFINITY;
}
