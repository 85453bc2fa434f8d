#include "stats/share.h"

#include <math.h>

static void add_weighted(Share *share, double weight, double earned, double possible) {
    share->count += weight;
    share->earned += weight * earned;
    share->possible += weight * possible;
    share->earned_squares += weight * earned * earned;
    share->possible_squares += weight * possible * possible;
    share->products += weight * earned * possible;
}

void share_add(Share *share, double earned, double possible) {
    add_weighted(share, 1, earned, possible);
}

double share_value(const Share *share) {
    return share->possible > 0 ? share->earned / share->possible : NAN;
}

// The usual variance of a ratio estimate, which allows positions to have different maxima.
double share_standard_error(const Share *share) {
    if (share->count < 2)
        return NAN;
    double ratio = share_value(share);
    double residuals = share->earned_squares - 2 * ratio * share->products +
                       ratio * ratio * share->possible_squares;
    return sqrt(fmax(0, residuals) * share->count / (share->count - 1)) / share->possible;
}

Interval share_interval(const Share *share) {
    if (!(share->possible > 0))
        return NO_INTERVAL;
    Share padded = *share;
    double typical = share->possible / share->count;
    add_weighted(&padded, Z_95 * Z_95 / 2, 0, typical);
    add_weighted(&padded, Z_95 * Z_95 / 2, typical, typical);
    double centre = share_value(&padded), margin = Z_95 * share_standard_error(&padded);
    return (Interval){share_value(share), fmax(0, centre - margin), fmin(1, centre + margin)};
}

Interval share_skewed_interval(const Share *share) {
    // A sample without a large loss does not rule one out.
    Share padded = *share;
    double typical = share->possible / share->count;
    share_add(&padded, 0, typical);
    share_add(&padded, typical / 2, typical);
    double mean = share_value(&padded), value = share_value(share);
    double trials =
        mean * (1 - mean) / pow(share_standard_error(&padded), 2) * share->count / padded.count;
    double pull = Z_95 * Z_95 / trials, centre = (value + pull / 2) / (1 + pull),
           margin = sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull);
    return (Interval){value, CLAMP(centre - margin, 0, value), CLAMP(centre + margin, value, 1)};
}

bool share_is_near_ceiling(const Share *share) {
    return share_interval(share).low > CEILING_SHARE;
}
