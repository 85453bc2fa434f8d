// What a reader must know before trusting a rating run's figures.
#pragma once

#include "rating/effort.h"
#include "rating/estimate.h"

// Sentences, freed with g_strfreev. `calibration` may be NULL.
char **notes_of(const RatingRun *run, const Score *score, const RunEffort *effort,
                const Calibration *calibration, const Estimate *estimate);
