// The second player's score less the first's, in percentage points.
#pragma once

#include "stats/paired.h"

typedef struct {
    guint positions;
    Interval percent;
    PairedVerdict verdict;
} Difference;

static inline Difference difference_of(const Share *gains, PairedTest test) {
    return (Difference){(guint)gains->count, interval_in_percent(paired_interval(gains, test)),
                        paired_verdict(gains, test)};
}
