// The Elo that a calibration gives a run, and the score that it expects on each theme.
#pragma once

#include "rating/elo/calibration.h"
#include "rating/run/run.h"
#include "rating/summary/score.h"

// With fewer, an interval spans most of the ladder.
enum { ELO_LEAST_POSITIONS = 30 };

typedef enum { THEME_AS_EXPECTED, THEME_STRENGTH, THEME_WEAKNESS } ThemeVerdict;

typedef struct {
    Interval elo; // NO_INTERVAL where the run cannot support one
    bool extrapolated;
} Estimate;

#define NO_ESTIMATE ((Estimate){NO_INTERVAL})

typedef struct {
    double expected; // the share that players of the run's level earn on it; or NaN
    ThemeVerdict verdict;
} ThemeStanding;

typedef struct {
    Estimate all;
    ThemeStanding *themes; // owned: one for each of the themes that were given
    char *lack;            // owned: why `all` is not known, as a sentence; or NULL
    // On the CCRL scale: the time that the engine typically took, at the speed that the machine had
    // meanwhile, as a share of the standard time; and the Elo that the estimate adds for that.
    double time_share, correction;
} Estimates;

// `calibration` may be NULL.
Estimates estimates_of(const Calibration *calibration, const RatingRun *run, const Score *score,
                       const GArray *themes, double median_ms);
// Fails unless the positions are worth what they were in the calibration.
bool estimate_check_points(const Calibration *calibration, const RatingRun *run, GError **error);
// "strength", "weakness" or NULL.
const char *theme_verdict_name(ThemeVerdict verdict);
