// The engines of the CCRL Blitz list that were measured under the standard conditions.
#pragma once

#include "stats/predictors.h"

typedef struct {
    const char *name, *family; // interned
    RatedPlayer rated;         // with the list's Elo, and its score at the standard time
} ListedEngine;

// What the measurements offer to predict from. An estimate uses the first: the score alone.
extern const Predictors listed_predictors;

// A new array of ListedEngine.
GArray *listed_engines(void);
// A new array of their RatedPlayer.
GArray *listed_players(const GArray *engines);

// What `score`, which was earned in `time_share` of the standard time, would be in all of it.
double ccrl_standard_score(double score, double time_share);
