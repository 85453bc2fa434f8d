// The concepts that one player values less or more than healthy engines of its level do.
#pragma once

#include "rating/concepts/diagnosis.h"
#include "rating/summary/score.h"

typedef enum {
    JUDGED,
    UNJUDGED_TOO_WEAK,    // no profile is near the player's level
    UNJUDGED_FEW_THEMES,  // the profiles are of the whole suite
    UNJUDGED_NO_PROFILES, // of this suite
} Judges;

typedef struct {
    Diagnosis diagnosis;
    Judges judges;
    GArray *best_moves; // owned: what the examples have as their first player
} Habits;

// `themes` are the run's scores by theme. The examples point into the run.
Habits habits_of(const RatingRun *run, const Score *score, const GArray *themes);
void habits_clear(Habits *habits);
