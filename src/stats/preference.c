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
// A ply can shift an effect by this much even where it hardly changes the score.
#define EFFECT_OF_A_PLY 0.35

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

// With an interval that reaches `below` and `above` standard errors from the effect.
static Preference preference_of(double effect, double error, double below, double above) {
    double low = effect - below * error, high = effect + above * error;
    return (Preference){{CLAMP(effect, -1, 1), CLAMP(low, -1, 1), CLAMP(high, -1, 1)},
                        fmax(low, -high) / error};
}

// What a `lead` of the second player explains of its having more of a feature (`sign` 1), or less.
static double explained_by(double lead, int sign, bool is_tactical) {
    return fabs(lead) * (is_tactical || sign * lead < 0 ? WEAKER_HAS_MORE : WEAKER_HAS_LESS);
}

// How many standard errors a finding in the direction of `sign` takes.
static double threshold_of(const Choices *choices, guint feature, Lead lead, double error,
                           int sign) {
    bool is_tactical = choices->is_tactical[feature];
    double depth_z = EFFECT_OF_A_PLY * lead.plies / error;
    double search = fmax(explained_by(lead.score_z, sign, is_tactical),
                         explained_by(depth_z, sign, is_tactical));
    return hypot(two_sided_z(FALSE_FINDINGS / choices->features), search);
}

// Least squares of "this move is the second player's" on the signs. Between players with one taste,
// either move is as likely to be the second's, so the inverse matrix is the effects' covariance.
void choices_judge(const Choices *choices, Lead lead, Preference *preferences) {
    guint size = choices->features;
    double covariance[PREFERENCE_MAX_FEATURES * PREFERENCE_MAX_FEATURES],
        effects[PREFERENCE_MAX_FEATURES];
    for (guint i = 0; i < size; i++)
        for (guint j = 0; j < size; j++)
            covariance[i * size + j] = choices->products[i][j] + PADDING * (i == j);
    if (!linear_invert(covariance, size))
        g_assert_not_reached(); // the padding makes it positive definite
    linear_multiply(covariance, choices->sums, size, effects);
    for (guint i = 0; i < size; i++) {
        double error = sqrt(covariance[i * size + i]);
        preferences[i] = preference_of(effects[i], error, threshold_of(choices, i, lead, error, 1),
                                       threshold_of(choices, i, lead, error, -1));
    }
}
