#include "stats/preference.h"

#include "stats/linear.h"
#include "stats/paired.h"

#include <math.h>

// The chance that noise alone gives any finding.
#define FALSE_FINDINGS 0.02
// As if four more positions had split evenly, so that a few never decide.
#define PADDING 4
// A change of depth alone shifts the features too, by up to so many standard errors for each one of
// the score. The shallower search mostly has more of them, since it grabs what it values.
#define WEAKER_HAS_MORE 1.0
#define WEAKER_HAS_LESS 0.4

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

void choices_add(Choices *choices, const gint8 *differences) {
    for (guint i = 0; i < choices->features; i++) {
        choices->sums[i] += sign_of(differences[i]);
        for (guint j = 0; differences[i] && j < choices->features; j++)
            choices->products[i][j] += sign_of(differences[i] * differences[j]);
    }
}

Preference preference_of(double effect, double error, double below, double above) {
    double low = effect - below * error, high = effect + above * error;
    return (Preference){CLAMP(effect, -1, 1),
                        {CLAMP(low, -1, 1), CLAMP(high, -1, 1)},
                        fmax(low, -high) / error,
                        error};
}

// Least squares of "this move is the second player's" on the signs. Between players with one taste,
// either move is as likely to be the second's, so the inverse matrix is the effects' covariance.
void choices_judge(const Choices *choices, double score_z, Preference *preferences) {
    guint size = choices->features;
    double covariance[PREFERENCE_MAX_FEATURES * PREFERENCE_MAX_FEATURES],
        effects[PREFERENCE_MAX_FEATURES];
    for (guint i = 0; i < size; i++)
        for (guint j = 0; j < size; j++)
            covariance[i * size + j] = choices->products[i][j] + PADDING * (i == j);
    if (!linear_invert(covariance, size))
        g_assert_not_reached(); // the padding makes it positive definite
    linear_multiply(covariance, choices->sums, size, effects);
    double noise = two_sided_z(FALSE_FINDINGS / size);
    for (guint i = 0; i < size; i++) {
        double wide = hypot(noise, WEAKER_HAS_MORE * score_z);
        double narrow = choices->is_tactical[i] ? wide : hypot(noise, WEAKER_HAS_LESS * score_z);
        preferences[i] = preference_of(effects[i], sqrt(covariance[i * size + i]),
                                       score_z < 0 ? wide : narrow, score_z < 0 ? narrow : wide);
    }
}
