// What a rating curve may know about a run.
#pragma once

#include "rating/summary/score.h"
#include "stats/curve.h"

// In pawns: how much more the best capture in reply wins than the move took. Never negative.
int measures_material_hung(const Position *position, Move move);

// Fills MEASURE_COUNT numbers from the results, their score and their scores by theme.
void measures_of(const GPtrArray *results, const Score *score, const GArray *themes,
                 double *measures);
