// The Elo that a calibration gives a run and its themes.
#pragma once

#include "rating/elo/calibration.h"
#include "rating/run/run.h"
#include "rating/summary/score.h"

// With fewer, an interval spans most of the ladder. It holds for a run and for each of its themes.
enum { ELO_LEAST_POSITIONS = 30 };

typedef enum { THEME_AS_EXPECTED, THEME_STRENGTH, THEME_WEAKNESS } ThemeVerdict;

typedef struct {
    Interval elo; // NO_INTERVAL where the run cannot support one
    bool extrapolated;
    double expected; // for a theme: the share that players of the run's level earn on it; or NaN
    ThemeVerdict verdict;
    double least_gap; // from the expected share, for a verdict; 0 when the theme is not tested
} Estimate;

#define NO_ESTIMATE ((Estimate){NO_INTERVAL, .expected = NAN})

typedef struct {
    Estimate all;
    Estimate *themes;       // owned: one for each of the themes that were given
    double least_theme_gap; // the least of theirs, or 0
    char *lack;             // owned: why `all` is not known, as a sentence; or NULL
    // On the CCRL scale: the time that the engine typically took, at the speed that the machine had
    // meanwhile, as a share of the standard time; and the Elo that the estimate adds for that.
    double time_share, correction;
} Estimates;

// `calibration` may be NULL.
Estimates estimates_of(const Calibration *calibration, const RatingRun *run, const Score *score,
                       const GArray *themes, double median_ms);
// The one function behind every Elo that a suite gives, for any of the suite's Results.
double estimate_elo(const Calibration *calibration, const Suite *suite, const GPtrArray *results);
// Fails unless the positions are worth what they were in the calibration.
bool estimate_check_points(const Calibration *calibration, const RatingRun *run, GError **error);
// "strength", "weakness" or NULL.
const char *estimate_verdict_name(const Estimate *estimate);
