// Fits a rated ladder's calibration, and measures how well it predicts players it has not seen.
#pragma once

#include "rating/calibration/ladder.h"
#include "stats/predictors.h"

// Errors in Elo over some of the players. The classic ones are NaN without scores on v3.
typedef struct {
    const char *family;    // NULL for all players
    const char *predictor; // the one that the other families chose
    guint players, inside; // those whose Elo lies inside their interval
    double mean, worst;
    double classic_mean, classic_worst;
    double shifted_classic_mean; // after the shift that suits the whole ladder best
} Accuracy;

typedef struct {
    const Ladder *ladder;
    const Predictors *predictors;
    const Predictor *predictor;              // the chosen one
    double predictor_errors[PREDICTORS_MAX]; // as predictor_fit gives them
    Prediction *left_out;                    // for each player
    Accuracy all, *families;
} LadderFit;

// Completes the ladder's calibration. The result borrows the ladder.
LadderFit *ladder_fit(Ladder *ladder, const Predictors *predictors, GError **error);
void ladder_fit_free(LadderFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LadderFit, ladder_fit_free)
