// A rising curve from what a player achieved on a suite to Elo.
#pragma once

#include "stats/regression.h"

#include <stdbool.h>

enum { MEASURED_THEMES = 15 };

// Each is a share from 0 to 1 of which more is better, or NaN when it is unknown.
typedef enum {
    MEASURE_SCORE, // on a suite of values, all but the mean loss
    MEASURE_V3_SCORE,
    MEASURE_BEST,
    MEASURE_LISTED, // moves that are in the table
    MEASURE_SAFE,   // moves that are in the table, or at least leave no material to be taken
    MEASURE_LEGAL,  // on a suite of values, the first tries that are legal
    MEASURE_THEME,  // the score on the first theme; the others follow
    MEASURE_COUNT = MEASURE_THEME + MEASURED_THEMES,
} Measure;

// The name in calibration files and CSV headers.
const char *measure_name(Measure measure);

// Adds weight × m, or with a bend, weight × -ln(1 + bend - m): the nearer to perfect, the more each
// step is worth.
typedef struct {
    Measure measure;
    double bend, weight;
} Term;

typedef enum { COVERAGE_95, COVERAGE_90 } Coverage;

typedef struct {
    guint count;
    Term terms[REGRESSION_MAX_INPUTS];
    double intercept;
    // With a floor, low sums flatten towards it, because no play is much worse than random moves.
    bool has_floor;
    double floor;
    // Forfeits draw any Elo down towards `bottom`: halfway at this share of the moves. It is 0 in a
    // curve that ignores them, and is set to any other number before a fit that should not.
    double halving, bottom;
    double ceiling;    // high sums flatten towards it, if it is not 0; set before the fit
    double scatter;    // the root mean square error on players that the fit did not see
    Coverage coverage; // of its intervals
} Curve;

// A player whose Elo is known.
typedef struct {
    guint family;
    double elo, error; // a standard error
    double measures[MEASURE_COUNT];
} RatedPlayer;

// Sets the weights, the intercept, any floor and any halving from an array of RatedPlayer.
void curve_fit(Curve *curve, const GArray *players);
// NaN when a measure that it needs is unknown.
double curve_elo(const Curve *curve, const double *measures);
// For a curve of the score alone.
double curve_elo_at(const Curve *curve, double score);

// Half the width of the interval around an estimate of `elo`. It covers the curve's scatter, how
// well the players near `elo` are known, and the distance beyond the outermost.
double curve_margin(const Curve *curve, const GArray *players, double elo);
