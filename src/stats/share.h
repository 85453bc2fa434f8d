// The share of the possible points that a sample of positions earned, and its uncertainty.
#pragma once

#include "stats/interval.h"

// Above this share, a score is near the ceiling of its suite.
#define CEILING_SHARE 0.92

// Starts as all zeros.
typedef struct {
    double count, earned, possible;
    double earned_squares, possible_squares, products;
} Share;

void share_add(Share *share, double earned, double possible);
// From 0 to 1; NaN when nothing was possible.
double share_value(const Share *share);
// Takes the positions as a random sample of positions like them. NaN below two.
double share_standard_error(const Share *share);
// 95%. Like the Agresti-Coull interval, it counts about two more positions with no points and two
// with all, so that it stays honest for small samples and at 0% and 100%.
Interval share_interval(const Share *share);
// 95%, for a share of which most positions have little and a few have much, as with losses. It is
// Wilson's interval, for as many trials as would leave the same spread.
Interval share_skewed_interval(const Share *share);
// Whether so little is left to earn that better play would hardly show.
bool share_is_near_ceiling(const Share *share);
