#include "stats/games/elo_fit.h"

#include "stats/linear.h"
#include "stats/numeric.h"

#include <math.h>
#include <string.h>

enum { MAX_STEPS = 200 };

int elo_fit_find_unlinked(const GArray *encounters, guint players, guint from) {
    g_autofree bool *linked = g_new0(bool, players);
    linked[from] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = 0; i < encounters->len; i++) {
            const guint *pair = g_array_index(encounters, Encounter, i).players;
            if (linked[pair[0]] != linked[pair[1]])
                grew = linked[pair[0]] = linked[pair[1]] = true;
        }
    }
    for (guint i = 0; i < players; i++)
        if (!linked[i])
            return (int)i;
    return -1;
}

static GArray *with_imaginary_draws(const GArray *encounters, guint players) {
    GArray *padded = g_array_copy((GArray *)encounters);
    g_autofree guint *opponents = g_new0(guint, players);
    for (guint i = 0; i < padded->len; i++)
        for (int side = 0; side < 2; side++)
            opponents[g_array_index(padded, Encounter, i).players[side]]++;
    for (guint i = 0; i < padded->len; i++) {
        Encounter *met = &g_array_index(padded, Encounter, i);
        double draws = 0.5 / opponents[met->players[0]] + 0.5 / opponents[met->players[1]];
        met->games += draws;
        met->points += draws / 2;
    }
    return padded;
}

static double chance_of(const Encounter *met, const double *logits) {
    return logistic(logits[met->players[0]] - logits[met->players[1]] +
                    met->head_start / ELO_PER_LOGIT);
}

static double variance_of(const Encounter *met, double chance) {
    return fmax(met->games * chance * (1 - chance), 1e-6);
}

// The gradient and the inverse curvature of the log-likelihood at `logits`; returns Pearson's
// chi-square, or NaN without an inverse. Only differences are known, so 1 / players is added
// throughout the curvature. That makes it invertible, and changes no difference.
static double linearise(const GArray *encounters, guint players, const double *logits,
                        double *gradient, double *inverse) {
    double misfit = 0;
    memset(gradient, 0, players * sizeof *gradient);
    for (guint i = 0; i < players * players; i++)
        inverse[i] = 1.0 / players;
    for (guint i = 0; i < encounters->len; i++) {
        const Encounter *met = &g_array_index(encounters, Encounter, i);
        guint a = met->players[0], b = met->players[1];
        double chance = chance_of(met, logits);
        double surplus = met->points - met->games * chance;
        double variance = variance_of(met, chance);
        gradient[a] += surplus;
        gradient[b] -= surplus;
        inverse[a * players + a] += variance;
        inverse[b * players + b] += variance;
        inverse[a * players + b] -= variance;
        inverse[b * players + a] -= variance;
        misfit += surplus * surplus / variance;
    }
    return linear_invert(inverse, players) ? misfit : NAN;
}

static FittedElo *measure_from_anchors(const double *logits, const double *covariance,
                                       guint players, const bool *anchors) {
    FittedElo *fitted = g_new0(FittedElo, players);
    g_autofree double *shares = g_new(double, players), *with_mean = g_new0(double, players);
    double count = 0;
    for (guint i = 0; i < players; i++)
        count += anchors[i];
    for (guint i = 0; i < players; i++)
        shares[i] = anchors[i] / count;
    linear_multiply(covariance, shares, players, with_mean);
    double mean = linear_dot(shares, logits, players);
    double mean_variance = linear_dot(shares, with_mean, players);
    for (guint i = 0; i < players; i++) {
        double variance = covariance[i * players + i] - 2 * with_mean[i] + mean_variance;
        fitted[i].elo = ELO_PER_LOGIT * (logits[i] - mean);
        fitted[i].error = ELO_PER_LOGIT * sqrt(fmax(0, variance));
    }
    return fitted;
}

// Moves `logits` to the maximum of the likelihood; returns as linearise does.
static double maximise(const GArray *padded, guint players, double *logits, double *inverse) {
    g_autofree double *gradient = g_new(double, players), *step = g_new(double, players);
    double misfit = 0, longest = 1;
    for (int round = 0; round < MAX_STEPS && longest > 1e-9; round++) {
        misfit = linearise(padded, players, logits, gradient, inverse);
        if (isnan(misfit))
            break;
        linear_multiply(inverse, gradient, players, step);
        longest = 0;
        for (guint i = 0; i < players; i++)
            longest = fmax(longest, fabs(step[i]));
        // Newton's method can overshoot from afar.
        for (guint i = 0; i < players; i++)
            logits[i] += step[i] / fmax(1, longest / 2);
    }
    return misfit;
}

FittedElo *elo_fit(const GArray *encounters, guint players, const bool *anchors) {
    g_autoptr(GArray) padded = with_imaginary_draws(encounters, players);
    g_autofree double *logits = g_new0(double, players), *curvatures = g_new0(double, players);
    g_autofree double *inverse = g_new0(double, (gsize)players *players);
    double misfit = maximise(padded, players, logits, inverse);
    if (isnan(misfit))
        return NULL;
    for (guint i = 0; i < padded->len; i++) {
        const Encounter *met = &g_array_index(padded, Encounter, i);
        for (int side = 0; side < 2; side++)
            curvatures[met->players[side]] += variance_of(met, chance_of(met, logits));
    }
    FittedElo *fitted = measure_from_anchors(logits, inverse, players, anchors);
    double spare = (double)encounters->len - (players - 1);
    for (guint i = 0; i < players; i++) {
        fitted[i].inherited =
            sqrt(fmax(0, pow(fitted[i].error, 2) - pow(ELO_PER_LOGIT, 2) / curvatures[i]));
        fitted[i].error *= spare > 0 ? sqrt(fmax(1, misfit / spare)) : 1;
    }
    return fitted;
}
