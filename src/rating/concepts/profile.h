// The profiles of healthy engines: how their moves differ from a suite's best moves in each
// concept. Every shallow search differs, so a single player is judged against those of its level.
#pragma once

#include "chess/concepts.h"
#include "stats/norm.h"
#include "suite/suite.h"

// Arrays of Observation, one for each healthy engine: its score in percent, and a value by concept.
typedef struct {
    GArray *effects;  // see Preference
    GArray *percents; // see ConceptDifference.score
    double weakest;   // the lowest score
    guint rows;       // of the file
} Profiles;

// NULL when none were measured on that suite.
Profiles *profiles_of(const Suite *suite);
void profiles_free(Profiles *profiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiles, profiles_free)
