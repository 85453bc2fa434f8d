// The difference of two players' Elo, as their reports give it, with an interval paired by
// position.
#pragma once

#include "rating/concepts/difference.h"
#include "rating/concepts/pairs.h"
#include "rating/summary/summary.h"

typedef struct {
    Interval difference;
    double detectable; // NaN unless both players have an Elo
} EloGap;

// `sides` are the summaries of the two players' results in `pairs`. `score` and
// `detectable_percent` are what the same pairs show in points.
EloGap elo_gap_of(Summary *const *sides, const GArray *pairs, const Difference *score,
                  double detectable_percent);
