// Which of several features a second player's moves have more of than a first player's, in the same
// positions. Each is judged with the others held equal, because they go together: a rook that takes
// an open file also gains mobility.
#pragma once

#include "stats/share.h"

#include <glib.h>
#include <math.h>

enum { PREFERENCE_MAX_FEATURES = 16 };

// Starts as all zeros but for the first two.
typedef struct {
    guint features;
    bool is_tactical[PREFERENCE_MAX_FEATURES]; // a deeper search may as well have more as less
    double sums[PREFERENCE_MAX_FEATURES],
        products[PREFERENCE_MAX_FEATURES][PREFERENCE_MAX_FEATURES];
} Choices;

typedef struct {
    Interval effect; // from -1, always the move with less, to 1, always the one with more
    double clarity; // how many standard errors the interval is from zero; negative when it holds it
} Preference;

// How far the second player is ahead of the first.
typedef struct {
    double score_z; // in points, as paired_z gives it
    double plies;   // in depth: from -1, always shallower, to 1; 0 if that is unknown
} Lead;

// One position: the second player's amount of each feature less the first's. Only signs count.
void choices_add(Choices *choices, const gint8 *differences);
// Fills one for each feature.
void choices_judge(const Choices *choices, Lead lead, Preference *preferences);

// Whether the test could have missed a preference as strong as three choices in four.
static inline bool preference_is_untested(const Preference *preference) {
    return preference->clarity <= 0 && fmax(-preference->effect.low, preference->effect.high) > 0.5;
}
