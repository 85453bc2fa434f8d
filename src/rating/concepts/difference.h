// The second player's score less the first's, in percentage points.
#pragma once

#include "stats/paired.h"

typedef struct {
    guint positions;
    Interval percent;
    PairedVerdict verdict;
    Interval headline; // the change in the figure that reports lead with: a loss goes the other way
} Difference;

static inline Difference difference_of(const Share *gains, PairedTest test) {
    Interval gain = interval_in_percent(paired_interval(gains, test));
    return (Difference){(guint)gains->count, gain, paired_verdict_of(gain),
                        test.by_loss ? (Interval){0 - gain.value, -gain.high, -gain.low} : gain};
}
