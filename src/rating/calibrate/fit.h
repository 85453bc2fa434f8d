// Fits a rated panel's calibration, and measures how well it predicts players it has not seen.
#pragma once

#include "rating/calibrate/panel.h"
#include "stats/predictors.h"

// Errors in Elo over some of the players. The classic ones are NaN without scores on v3.
typedef struct {
    const char *family;    // NULL for all players
    const char *predictor; // the one that the other families chose
    guint players, inside; // those whose Elo lies inside their interval
    double mean, worst;
    double classic_mean, classic_worst;
    double shifted_classic_mean; // after the shift that suits the whole panel best
} Accuracy;

typedef struct {
    const Panel *panel;
    const Predictors *predictors;
    const Predictor *predictor;              // the chosen one
    double predictor_errors[PREDICTORS_MAX]; // as predictor_fit gives them
    Prediction *left_out;                    // for each player
    Accuracy all, *families;
} PanelFit;

// Completes the panel's calibration. The result borrows the panel.
PanelFit *panel_fit(Panel *panel, const Predictors *predictors, GError **error);
void panel_fit_free(PanelFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PanelFit, panel_fit_free)
