// The choice among candidate curves, by their error on families of players that were left out of
// the fit. Arrays hold RatedPlayer, of at least three families.
#pragma once

#include "stats/curve.h"

enum { PREDICTOR_PERCENT, PREDICTORS_MAX = 16 };

typedef struct {
    const char *name;
    Curve curve; // its terms, without weights
} Predictor;

// The first is the simplest, and needs only the score.
typedef struct {
    guint count;
    const Predictor *list;
} Predictors;

// Those of `calibrate`, for a suite of points and for one of values.
extern const Predictors suite_predictors, value_predictors;

// The predictor fitted to all the players, with its scatter. Returns its mean absolute error on
// left-out families; NaN when the players lack its measures or are too few for its terms.
double predictor_fit(const Predictor *predictor, const GArray *players, Curve *curve);
// The best one, which is the first unless another clearly beats that.
const Predictor *predictor_choose(const Predictors *predictors, const GArray *players);

typedef struct {
    double elo, margin;
    const Predictor *predictor;
} Prediction;

// Predicts each player from the other families alone: they choose the predictor, fit it and set the
// margin. Newly allocated, one for each player.
Prediction *predictor_validate(const Predictors *predictors, const GArray *players);
