// Players that people know, with their Elo from games on the ladder's scale.
#pragma once

#include "rating/elo/estimate.h"

typedef struct {
    const char *name;
    double elo;
    double loss; // in percent, on all-moves
} Landmark;

// The weakest first, which is `random`. Ends with an entry whose name is NULL.
const Landmark *landmark_list(void);

// Either is NULL beyond the list's end.
typedef struct {
    const Landmark *below, *above;
} Landmarks;

// Both are NULL for a rating that is only a bound, and for NO_INTERVAL.
Landmarks landmarks_around(Interval rating);
// Whether it is on the ladder's scale, and clearly below `random`. `calibration` may be NULL.
bool landmarks_lie_above(const Calibration *calibration, const Estimate *estimate);
