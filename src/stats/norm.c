#include "stats/norm.h"

// The standard errors that it takes to say that a player has less of a feature. Healthy engines
// seldom fall far below the norm: docs/methods.md tells how often one passes this.
#define BELOW_NORM 2.4
// Healthy engines often have a taste for a feature, and their search decides the tactical ones. So
// those findings take this many standard errors.
#define BEYOND_TASTE 4.5
// Some searches grab more of everything. Each feature loses this share of the others' mean.
#define COMMON_SHARE 0.7
// The variance between families, which keeps the commonest feature from being all of that mean.
#define FAMILY_VARIANCE 0.005

static Observation *observation_at(const GArray *observations, guint index) {
    return &g_array_index(observations, Observation, index);
}

// `left_out` is a family, or NULL.
static double line_at(const GArray *observations, guint feature, const guint *left_out,
                      double level) {
    double count = 0, x = 0, y = 0, xx = 0, xy = 0, lowest = INFINITY, highest = -INFINITY;
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = observation_at(observations, i);
        if (left_out && seen->family == *left_out)
            continue;
        count++;
        x += seen->level;
        y += seen->values[feature];
        xx += seen->level * seen->level;
        xy += seen->level * seen->values[feature];
        lowest = fmin(lowest, seen->level);
        highest = fmax(highest, seen->level);
    }
    double slope = highest > lowest ? (xy - x * y / count) / (xx - x * x / count) : 0;
    return y / count + slope * (CLAMP(level, lowest, highest) - x / count);
}

double norm_at(const GArray *observations, guint feature, double level) {
    return line_at(observations, feature, NULL, level);
}

// The root mean square error on families that the line did not see.
static double scatter_of(const GArray *observations, guint feature) {
    double squares = 0;
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = observation_at(observations, i);
        squares += pow(
            seen->values[feature] - line_at(observations, feature, &seen->family, seen->level), 2);
    }
    return sqrt(squares / observations->len);
}

static Observation without_common_part(const Observation *seen, const double *weights,
                                       guint features) {
    double sum = 0, total = 0;
    for (guint i = 0; i < features; i++) {
        sum += weights[i] * seen->values[i];
        total += weights[i];
    }
    Observation own = *seen;
    for (guint i = 0; i < features; i++)
        own.values[i] -= COMMON_SHARE * (sum - weights[i] * seen->values[i]) / (total - weights[i]);
    return own;
}

void norm_judge(const GArray *healthy, double level, double unseen, const Choices *choices,
                Preference *preferences) {
    guint features = choices->features;
    double weights[PREFERENCE_MAX_FEATURES] = {0};
    Observation player = {0};
    for (guint i = 0; i < features; i++) {
        player.values[i] = preferences[i].effect.value;
        weights[i] =
            choices->is_tactical[i] ? 0 : 1 / (pow(preferences[i].error, 2) + FAMILY_VARIANCE);
    }
    player = without_common_part(&player, weights, features);
    g_autoptr(GArray) others = g_array_copy((GArray *)healthy);
    for (guint i = 0; i < others->len; i++)
        *observation_at(others, i) =
            without_common_part(observation_at(healthy, i), weights, features);
    for (guint i = 0; i < features; i++) {
        // The scatter holds the noise of a whole run, unless this player's is larger.
        double own = preferences[i].error;
        double error = fmax(own, hypot(scatter_of(others, i), sqrt(unseen) * own));
        preferences[i] =
            preference_of(player.values[i] - norm_at(others, i, level), error, BEYOND_TASTE,
                          choices->is_tactical[i] ? BEYOND_TASTE : BELOW_NORM);
    }
}
