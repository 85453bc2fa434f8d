#include "stats/predictors.h"

#include "stats/share.h"

#include <math.h>

// Beyond this many families, several are left out at a time.
enum { MAX_FOLDS = 12 };
// A richer predictor must bring the error below this share of the percentage's.
#define CLEAR_WIN 0.95
// With this many players near the ceiling, a curve may steepen towards a perfect one.
enum { CEILING_MIN_PLAYERS = 3 };
#define CEILING_BEND 0.005
// These keep the logarithm of no loss, and of no illegal move, finite.
#define LOSS_BEND 0.001
#define LEGAL_BEND 0.003

#define THREE_THEMES(first)                                                                        \
    {MEASURE_THEME + (first)}, {MEASURE_THEME + (first) + 1}, {                                    \
        MEASURE_THEME + (first) + 2                                                                \
    }

static const Predictor for_any_suite[] = {
    {"percentage", {1, {{MEASURE_SCORE}}}},
    {"with the v3 table", {2, {{MEASURE_SCORE}, {MEASURE_V3_SCORE}}}},
    {"with best moves", {2, {{MEASURE_SCORE}, {MEASURE_BEST}}}},
    {"with moves outside the table", {2, {{MEASURE_SCORE}, {MEASURE_LISTED, 0.1}}}},
    {"with hanging material", {2, {{MEASURE_SCORE}, {MEASURE_SAFE, 0.02}}}},
    {"with outside and hanging",
     {3, {{MEASURE_SCORE}, {MEASURE_LISTED, 0.1}, {MEASURE_SAFE, 0.02}}}},
    {"theme scores",
     {MEASURED_THEMES,
      {THREE_THEMES(0), THREE_THEMES(3), THREE_THEMES(6), THREE_THEMES(9), THREE_THEMES(12)}}},
};

static const Predictor for_values[] = {
    {"loss", {1, {{MEASURE_SCORE, LOSS_BEND}}}},
    {"with illegal moves", {2, {{MEASURE_SCORE, LOSS_BEND}, {MEASURE_LEGAL, LEGAL_BEND}}}},
    {"with forfeits", {1, {{MEASURE_SCORE, LOSS_BEND}}, .halving = 1}},
};

G_STATIC_ASSERT(MEASURED_THEMES + 1 <= (int)REGRESSION_MAX_INPUTS);
G_STATIC_ASSERT(G_N_ELEMENTS(for_any_suite) <= PREDICTORS_MAX);

const Predictors suite_predictors = {G_N_ELEMENTS(for_any_suite), for_any_suite},
                 value_predictors = {G_N_ELEMENTS(for_values), for_values};

static const RatedPlayer *player_at(const GArray *players, guint index) {
    return &g_array_index(players, RatedPlayer, index);
}

static bool applies(const Predictor *predictor, const GArray *players) {
    const Curve *curve = &predictor->curve;
    for (guint i = 0; i < players->len; i++)
        for (guint term = 0; term < curve->count; term++)
            if (isnan(player_at(players, i)->measures[curve->terms[term].measure]))
                return false;
    return (curve->count == 1 && !curve->halving) || players->len >= curve->count + 10;
}

// Numbers the families as they appear, starting again after `most`. Returns how many numbers.
static guint assign_folds(const GArray *players, guint most, guint *folds) {
    guint families = 0;
    for (guint i = 0; i < players->len; i++) {
        guint first = 0;
        while (player_at(players, first)->family != player_at(players, i)->family)
            first++;
        folds[i] = first < i ? folds[first] : families++ % most;
    }
    return MIN(families, most);
}

static GArray *without_fold(const GArray *players, const guint *folds, guint fold) {
    GArray *rest = g_array_new(FALSE, FALSE, sizeof(RatedPlayer));
    for (guint i = 0; i < players->len; i++)
        if (folds[i] != fold)
            g_array_append_vals(rest, player_at(players, i), 1);
    return rest;
}

static Curve fitted_curve(const Predictor *predictor, const GArray *players) {
    Curve curve = predictor->curve;
    guint near_ceiling = 0;
    for (guint i = 0; i < players->len; i++)
        near_ceiling += player_at(players, i)->measures[MEASURE_SCORE] > CEILING_SHARE;
    if (near_ceiling >= CEILING_MIN_PLAYERS && !curve.terms[0].bend)
        curve.terms[curve.count++] = (Term){MEASURE_SCORE, CEILING_BEND, 0};
    curve_fit(&curve, players);
    return curve;
}

double predictor_fit(const Predictor *predictor, const GArray *players, Curve *curve) {
    *curve = predictor->curve;
    if (!applies(predictor, players))
        return NAN;
    g_autofree guint *folds = g_new(guint, players->len);
    double misses = 0, squares = 0;
    for (guint fold = assign_folds(players, MAX_FOLDS, folds); fold-- > 0;) {
        g_autoptr(GArray) rest = without_fold(players, folds, fold);
        *curve = fitted_curve(predictor, rest);
        for (guint i = 0; i < players->len; i++) {
            const RatedPlayer *player = player_at(players, i);
            double miss = folds[i] == fold ? curve_elo(curve, player->measures) - player->elo : 0;
            misses += fabs(miss);
            squares += miss * miss;
        }
    }
    *curve = fitted_curve(predictor, players);
    curve->scatter = sqrt(squares / players->len);
    return misses / players->len;
}

const Predictor *predictor_choose(const Predictors *predictors, const GArray *players) {
    Curve curve;
    const Predictor *best = predictors->list, *end = best + predictors->count;
    double to_beat = CLEAR_WIN * predictor_fit(best, players, &curve);
    for (const Predictor *predictor = best + 1; predictor < end; predictor++) {
        double miss = predictor_fit(predictor, players, &curve);
        if (miss < to_beat) {
            to_beat = miss;
            best = predictor;
        }
    }
    return best;
}

Prediction *predictor_validate(const Predictors *predictors, const GArray *players) {
    Prediction *predictions = g_new0(Prediction, players->len);
    g_autofree guint *folds = g_new(guint, players->len);
    for (guint fold = assign_folds(players, G_MAXUINT, folds); fold-- > 0;) {
        g_autoptr(GArray) rest = without_fold(players, folds, fold);
        const Predictor *predictor = predictor_choose(predictors, rest);
        Curve curve;
        predictor_fit(predictor, rest, &curve);
        for (guint i = 0; i < players->len; i++) {
            if (folds[i] != fold)
                continue;
            double elo = curve_elo(&curve, player_at(players, i)->measures);
            predictions[i] = (Prediction){elo, curve_margin(&curve, rest, elo), predictor};
        }
    }
    return predictions;
}
