// The candidate curves, and the choice among them by their error on families of players that were
// left out of the fit. Arrays hold RatedPlayer, of at least three families.
#pragma once

#include "stats/curve.h"

enum { PREDICTOR_PERCENT, PREDICTOR_COUNT = 7 };

const char *predictor_name(guint predictor);

// The predictor fitted to all the players, with its scatter. Returns its mean absolute error on
// left-out families; NaN when the players lack its measures or are too few for its terms.
double predictor_fit(guint predictor, const GArray *players, Curve *curve);
// The best one, which is the percentage unless another clearly beats that.
guint predictor_choose(const GArray *players);

typedef struct {
    double elo, margin;
    guint predictor;
} Prediction;

// Predicts each player from the other families alone: they choose the predictor, fit it and set the
// margin. Newly allocated, one for each player.
Prediction *predictor_validate(const GArray *players);
