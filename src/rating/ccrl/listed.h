// The engines of the CCRL Blitz list that were measured under the standard conditions.
#pragma once

#include "stats/curve.h"

typedef struct {
    const char *name, *family; // interned
    double time_share;         // see CcrlEstimate
    RatedPlayer rated;         // with the list's Elo
} ListedEngine;

// A new array of ListedEngine, the weakest first.
GArray *listed_engines(void);

// What an engine's figure gains from searching for `time_share` of the standard time.
double ccrl_gain_by_time(double time_share);
// A new array of RatedPlayer, each with the Elo that its results stand for at the standard time.
GArray *listed_players(const GArray *engines);
