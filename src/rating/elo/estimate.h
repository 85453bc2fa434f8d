// The Elo that a calibration gives a run and its themes.
#pragma once

#include "rating/elo/calibration.h"
#include "rating/run/run.h"
#include "rating/summary/score.h"

// With fewer, an interval spans most of the ladder. It holds for a run and for each of its themes.
enum { ELO_LEAST_POSITIONS = 30 };

typedef enum { THEME_AS_EXPECTED, THEME_STRENGTH, THEME_WEAKNESS } ThemeVerdict;

// All zeros when there is none.
typedef struct {
    bool is_calibrated;
    bool known;            // it is calibrated, and not withheld: see Estimates
    double elo, low, high; // a 95% interval
    bool extrapolated;
    double expected; // for a theme: the share that players of the run's level earn on it
    ThemeVerdict verdict;
    double least_gap; // from the expected share, for a verdict; 0 when the theme is not tested
} Estimate;

typedef struct {
    Estimate all;
    Estimate *themes;       // owned: one for each of the themes that were given
    double least_theme_gap; // the least of theirs, or 0
    char *lack;             // owned: why `all` is not known, as a sentence; or NULL
} Estimates;

// `calibration` may be NULL.
Estimates estimates_of(const Calibration *calibration, const RatingRun *run, const Score *score,
                       const GArray *themes);
// The one function behind every Elo that a suite gives, for any of the suite's Results.
double estimate_elo(const Calibration *calibration, const Suite *suite, const GPtrArray *results);
// The answers without a move, where they are so many that no Elo is given; else 0.
guint estimate_forfeits(const GPtrArray *results);
// Fails unless the positions are worth what they were in the calibration.
bool estimate_check_points(const Calibration *calibration, const RatingRun *run, GError **error);
// "strength", "weakness" or NULL.
const char *estimate_verdict_name(const Estimate *estimate);
