// How one player's preferences differ from the norm: what healthy players of its level show.
#pragma once

#include "stats/preference.h"

typedef struct {
    guint family;
    double level;
    double values[PREFERENCE_MAX_FEATURES];
} Observation;

// The value of `feature` on a straight line through an array of Observation. A level beyond theirs
// counts as the nearest.
double norm_at(const GArray *observations, guint feature, double level);

// Replaces each of the `preferences` from `choices` by its distance from the norm. `healthy` holds
// the effects of at least three families, and `unseen` is the share of their positions that the
// player did not get.
void norm_judge(const GArray *healthy, double level, double unseen, const Choices *choices,
                Preference *preferences);
