// The definitions are those of Michel Van den Bergh's "Comments on normalized Elo".
#include "stats/games/normalized.h"

#include <math.h>

#define ELO_PER_DEVIATION (2 * ELO_PER_LOGIT)
// Stands in for a result that never occurred, so that a hypothesis can give it some probability.
#define UNSEEN 1e-3

enum { RESULTS = 5, MAX_ROUNDS = 100 };

// The lead of a game, in standard deviations.
static double lead(const ScoreMoments *moments) {
    return moments->squares > 1e-9 ? (moments->mean - 0.5) / sqrt(moments->squares / moments->games)
                                   : NAN;
}

Interval normalized_elo(const MatchScore *score) {
    ScoreMoments moments = match_score_moments(score);
    return interval_around(ELO_PER_DEVIATION * lead(&moments),
                           ELO_PER_DEVIATION * Z_95 / sqrt(moments.games));
}

double normalized_los(const MatchScore *score) {
    ScoreMoments moments = match_score_moments(score);
    return erfc(-lead(&moments) * sqrt(moments.games / 2)) / 2;
}

// Near the distribution `chances`, having a lead of `wanted` deviations is the same as these
// excesses averaging zero.
static void linearise(const double *chances, double wanted, double *excesses) {
    double mean = 0, variance = 0;
    for (int i = 0; i < RESULTS; i++)
        mean += chances[i] * i / 4;
    for (int i = 0; i < RESULTS; i++)
        variance += chances[i] * pow(i / 4.0 - mean, 2);
    for (int i = 0; i < RESULTS; i++)
        excesses[i] =
            i / 4.0 - 0.5 - wanted * (variance + pow(i / 4.0 - mean, 2)) / (2 * sqrt(variance));
}

// `data` points to the shares and the excesses.
static double average_at(const void *data, double tilt) {
    const double *const *lists = data, *shares = lists[0], *excesses = lists[1];
    double average = 0;
    for (int i = 0; i < RESULTS; i++)
        average += shares[i] * excesses[i] / (1 + tilt * excesses[i]);
    return average;
}

// The likeliest distribution whose excesses average zero is shares / (1 + tilt × excess).
static double tilt_for(const double *shares, const double *excesses) {
    double least = 0, most = 0;
    for (int i = 0; i < RESULTS; i++) {
        least = fmin(least, excesses[i]);
        most = fmax(most, excesses[i]);
    }
    return crossing(average_at, (const double *[]){shares, excesses}, 0, -1 / most, -1 / least);
}

// For one pair, under the likeliest distribution with that normalized Elo.
static double log_likelihood(const double *shares, double elo) {
    double chances[RESULTS] = {0.2, 0.2, 0.2, 0.2, 0.2}, excesses[RESULTS], change = 1, sum = 0;
    for (int round = 0; round < MAX_ROUNDS && change > 1e-8; round++) {
        linearise(chances, G_SQRT2 * elo / ELO_PER_DEVIATION, excesses);
        double tilt = tilt_for(shares, excesses);
        change = 0;
        for (int i = 0; i < RESULTS; i++) {
            double chance = shares[i] / (1 + tilt * excesses[i]);
            change = fmax(change, fabs(chance - chances[i]));
            chances[i] = chance;
        }
    }
    for (int i = 0; i < RESULTS; i++)
        sum += shares[i] * log(chances[i]);
    return sum;
}

double normalized_llr(const MatchScore *score, double elo0, double elo1) {
    double shares[RESULTS], pairs = 0;
    for (int i = 0; i < RESULTS; i++)
        pairs += shares[i] = fmax((double)score->pairs[i], UNSEEN);
    for (int i = 0; i < RESULTS; i++)
        shares[i] /= pairs;
    return pairs * (log_likelihood(shares, elo1) - log_likelihood(shares, elo0));
}
