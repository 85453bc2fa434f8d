// What a rating curve may know about a run.
#pragma once

#include "rating/score.h"
#include "stats/curve.h"

// Fills MEASURE_COUNT numbers from the results, their score and their scores by theme.
void measures_of(const GPtrArray *results, const Score *score, const GArray *themes,
                 double *measures);
