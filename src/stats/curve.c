#include "stats/curve.h"

#include "stats/share.h"

#include <math.h>

// Even a perfectly known player lies about this far from a curve, which bounds its weight.
#define TYPICAL_MISS 70.0
// Players within about this many Elo count as near.
#define NEIGHBOURHOOD 150.0
// Beyond the players, the slope is taken to be uncertain by this share.
#define SLOPE_DOUBT 0.25
// A floor lies this many Elo below the weakest player.
#define FLOOR_DEPTH 50.0
// A floor or a ceiling bends the curve over about this many Elo.
#define SOFTNESS 400.0
// Forfeits draw an Elo towards this far below the weakest player.
#define BOTTOM_DEPTH 150.0
// Halvings are tried from 1 down, each this many times smaller than the last.
#define HALVING_STEP 1.25
enum { HALVINGS = 24 };
// Fewer cannot show a bend.
enum { FLOOR_MIN_PLAYERS = 10 };

const char *measure_name(Measure measure) {
    static const char *const names[MEASURE_COUNT] = {
        "score",  "v3_score", "best",    "listed",  "safe",    "legal",   "theme1",
        "theme2", "theme3",   "theme4",  "theme5",  "theme6",  "theme7",  "theme8",
        "theme9", "theme10",  "theme11", "theme12", "theme13", "theme14", "theme15"};
    return names[measure];
}

static double term_input(const Term *term, const double *measures) {
    double share = measures[term->measure];
    return term->bend > 0 ? -log(1 + term->bend - share) : share;
}

// The side of its bound on which a curve stays.
enum { ABOVE = 1, BELOW = -1 };

static double flatten(double sum, double bound, int side) {
    double room = side * (sum - bound) / SOFTNESS;
    return bound + side * SOFTNESS * -log_logistic(-room);
}

// Undoes flatten, and multiplies `steepness` by its slope there.
static double unflatten(double elo, double bound, int side, double *steepness) {
    double slope = -expm1(side * (bound - elo) / SOFTNESS);
    *steepness *= slope;
    return elo + side * SOFTNESS * log(slope);
}

// The share of its lead over the bottom that a player's forfeits leave it.
static double spared(const Curve *curve, const double *measures) {
    return 1 / (1 + (1 - measures[MEASURE_LEGAL]) / curve->halving);
}

double curve_elo(const Curve *curve, const double *measures) {
    double sum = curve->intercept;
    for (const Term *term = curve->terms; term < curve->terms + curve->count; term++)
        sum += term->weight > 0 ? term->weight * term_input(term, measures) : 0;
    if (curve->has_floor)
        sum = flatten(sum, curve->floor, ABOVE);
    if (curve->halving && sum > curve->bottom)
        sum = curve->bottom + (sum - curve->bottom) * spared(curve, measures);
    return curve->ceiling ? flatten(sum, curve->ceiling, BELOW) : sum;
}

static double player_weight(const RatedPlayer *player) {
    return 1 / (1 + pow(player->error / TYPICAL_MISS, 2));
}

// The Elo that the player would have without forfeits. Multiplies `steepness` by the slope there.
static double unforfeited(const Curve *curve, const RatedPlayer *player, double *steepness) {
    if (!curve->halving)
        return player->elo;
    *steepness *= spared(curve, player->measures);
    return curve->bottom + (player->elo - curve->bottom) / spared(curve, player->measures);
}

// Fits the sum that would give each player its Elo, and returns the weighted squared error in Elo.
static double fit_weights(Curve *curve, const GArray *players) {
    const RatedPlayer *first = (const RatedPlayer *)players->data, *end = first + players->len;
    Regression regression = {.inputs = curve->count};
    double inputs[REGRESSION_MAX_INPUTS], slopes[REGRESSION_MAX_INPUTS], squares = 0;
    for (const RatedPlayer *player = first; player < end; player++) {
        for (guint term = 0; term < curve->count; term++)
            inputs[term] = term_input(&curve->terms[term], player->measures);
        double steepness = 1, sum = unforfeited(curve, player, &steepness);
        if (curve->ceiling)
            sum = unflatten(sum, curve->ceiling, BELOW, &steepness);
        if (curve->has_floor)
            sum = unflatten(sum, curve->floor, ABOVE, &steepness);
        regression_add(&regression, inputs, sum, player_weight(player) * steepness * steepness);
    }
    curve->intercept = regression_solve(&regression, slopes);
    for (guint term = 0; term < curve->count; term++)
        curve->terms[term].weight = slopes[term];
    for (const RatedPlayer *player = first; player < end; player++)
        squares += player_weight(player) * pow(curve_elo(curve, player->measures) - player->elo, 2);
    return squares;
}

// With a floor if that is better. Returns as fit_weights does.
static double fit_shape(Curve *curve, const GArray *players) {
    Curve floored = *curve;
    floored.has_floor = true;
    floored.floor = INFINITY;
    for (guint i = 0; i < players->len; i++) {
        double elo = unforfeited(curve, &g_array_index(players, RatedPlayer, i), &(double){1});
        floored.floor = fmin(floored.floor, elo - FLOOR_DEPTH);
    }
    curve->has_floor = false;
    double straight = fit_weights(curve, players),
           bent = players->len >= FLOOR_MIN_PLAYERS ? fit_weights(&floored, players) : INFINITY;
    if (bent < straight)
        *curve = floored;
    return fmin(straight, bent);
}

void curve_fit(Curve *curve, const GArray *players) {
    if (!curve->halving) {
        fit_shape(curve, players);
        return;
    }
    Curve trial = *curve;
    trial.bottom = INFINITY;
    for (guint i = 0; i < players->len; i++)
        trial.bottom =
            fmin(trial.bottom, g_array_index(players, RatedPlayer, i).elo - BOTTOM_DEPTH);
    double least = INFINITY;
    for (int step = 0; step < HALVINGS; step++) {
        trial.halving = pow(HALVING_STEP, -step);
        double squares = fit_shape(&trial, players);
        if (squares < least) {
            least = squares;
            *curve = trial;
        }
    }
}

double curve_elo_at(const Curve *curve, double score) {
    double measures[MEASURE_COUNT] = {[MEASURE_SCORE] = CLAMP(score, 0, 1)};
    return curve_elo(curve, measures);
}

// By its expansion in 1 / degrees. For 95%, that gives 4.2 for 2 (truly 4.3), then is within 1%.
static double student_t(Coverage coverage, double degrees) {
    static const double expansions[][4] = {[COVERAGE_95] = {Z_95, 2.3723, 2.8225, 2.5558},
                                           [COVERAGE_90] = {1.6449, 1.5238, 1.4202, 0.9830}};
    const double *terms = expansions[coverage];
    return terms[0] + terms[1] / degrees + terms[2] / pow(degrees, 2) + terms[3] / pow(degrees, 3);
}

double curve_margin(const Curve *curve, const GArray *players, double elo) {
    double lowest = INFINITY, highest = -INFINITY, weights = 0, variances = 0;
    for (guint i = 0; i < players->len; i++) {
        const RatedPlayer *player = &g_array_index(players, RatedPlayer, i);
        double weight = pow(1 + pow((player->elo - elo) / NEIGHBOURHOOD, 2), -2);
        lowest = fmin(lowest, player->elo);
        highest = fmax(highest, player->elo);
        weights += weight;
        variances += weight * player->error * player->error;
    }
    // Neighbours are rated through the same games, so their errors do not average out.
    double beyond = SLOPE_DOUBT * fmax(0, fmax(lowest - elo, elo - highest));
    return student_t(curve->coverage, fmax(2, players->len - 2.0)) *
           sqrt(curve->scatter * curve->scatter + variances / weights + beyond * beyond);
}
