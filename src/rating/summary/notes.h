// What a reader must know before trusting a rating run's figures.
#pragma once

#include "rating/concepts/against_best.h"
#include "rating/elo/estimate.h"
#include "rating/summary/effort.h"

// The parts of a summary that may need a note.
typedef struct {
    const Score *score;
    const RunEffort *effort;
    const Calibration *calibration; // or NULL
    const Estimates *estimates;
    const Weights *weights;
} Noted;

// Sentences, freed with g_strfreev.
char **notes_of(const RatingRun *run, const Noted *parts);
