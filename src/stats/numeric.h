// The few functions that every test and fit here is built from.
#pragma once

#include <glib.h>
#include <math.h>

#define Z_95 1.959963984540054
// Elo is log-odds on another scale.
#define ELO_PER_LOGIT (400 / G_LN10)

static inline double logistic(double logit) {
    return 1 / (1 + exp(-logit));
}

// The same as log(logistic(logit)), without its overflow.
static inline double log_logistic(double logit) {
    return fmin(logit, 0) - log1p(exp(-fabs(logit)));
}

static inline double logit_of(double share) {
    return log(share / (1 - share));
}

// Where `function` falls to `level` on the way from `inside`, where it is higher, to `outside`.
double crossing(double (*function)(const void *data, double x), const void *data, double level,
                double inside, double outside);
// How many standard errors a normal variable exceeds, either way, with the chance `alpha`.
double two_sided_z(double alpha);
// Leaves the values, of which there is at least one, in rising order.
double median_sorting(double *values, size_t count);
