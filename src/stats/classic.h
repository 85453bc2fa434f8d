// The original STS rating: a line fitted to CCRL 40/4 ratings, for the percentage on the v3 table
// at one thread and 200 ms a position on an i7-2600K.
#pragma once

enum { CLASSIC_POSITIONS = 1500, CLASSIC_MAX_POINTS = 10 };

static inline double classic_rating(double percent) {
    return 44.523 * percent - 242.85;
}
