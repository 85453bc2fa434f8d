// The second player's score less the first's, in percentage points.
#pragma once

#include "stats/paired.h"

typedef struct {
    guint positions;
    double percent;
    Interval interval;
    PairedVerdict verdict;
} Difference;

static inline Difference difference_of(const Share *gains, PairedTest test) {
    Interval interval = paired_interval(gains, test);
    return (Difference){(guint)gains->count,
                        100 * share_value(gains),
                        {100 * interval.low, 100 * interval.high},
                        paired_verdict(gains, test)};
}
