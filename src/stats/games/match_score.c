#include "stats/games/match_score.h"

#include <math.h>

enum { KINDS = 8 };

// The observations of one kind: how many, of how many games each, and their points.
typedef struct {
    double count, games, points;
} Kind;

static Kind kind_at(const MatchScore *score, int index) {
    return index < 5 ? (Kind){(double)score->pairs[index], 2, index / 2.0}
                     : (Kind){(double)score->singles[index - 5], 1, (index - 5) / 2.0};
}

guint64 match_score_pairs(const MatchScore *score) {
    guint64 pairs = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(score->pairs); i++)
        pairs += score->pairs[i];
    return pairs;
}

ScoreMoments match_score_moments(const MatchScore *score) {
    ScoreMoments moments = {0};
    double points = 0;
    for (int i = 0; i < KINDS; i++) {
        Kind kind = kind_at(score, i);
        moments.observations += kind.count;
        moments.games += kind.count * kind.games;
        points += kind.count * kind.points;
    }
    moments.mean = points / moments.games;
    for (int i = 0; i < KINDS; i++) {
        Kind kind = kind_at(score, i);
        moments.squares += kind.count * pow(kind.points - moments.mean * kind.games, 2);
    }
    return moments;
}

typedef struct {
    const MatchScore *score;
    double mean;
} Hypothesis;

// An observation's points less those that the hypothesis expects.
static double excess_of(const Hypothesis *tested, Kind kind) {
    return kind.points - tested->mean * kind.games;
}

static double slope_at(const void *data, double tilt) {
    const Hypothesis *tested = data;
    double sum = 0;
    for (int i = 0; i < KINDS; i++) {
        Kind kind = kind_at(tested->score, i);
        if (kind.count > 0)
            sum += kind.count * excess_of(tested, kind) / (1 + tilt * excess_of(tested, kind));
    }
    return sum;
}

// When the expected score must be `mean`, it falls from 0. By Lagrange duality the fall
// is the maximum of the concave sum of log(1 + tilt × excess), over the tilts that leave no
// possible result a negative probability.
static double log_likelihood(const void *score, double mean) {
    Hypothesis tested = {score, mean};
    double games = match_score_pairs(score) ? 2 : 1, sum = 0;
    double tilt = crossing(slope_at, &tested, 0, -1 / (games * (1 - mean)), 1 / (games * mean));
    for (int i = 0; i < KINDS; i++) {
        Kind kind = kind_at(score, i);
        if (kind.count > 0)
            sum -= kind.count * log1p(tilt * excess_of(&tested, kind));
    }
    return sum;
}

// The evidence at which a mean leaves the 95% interval.
static double critical_evidence(const MatchScore *score) {
    double observations = 0, seen = 0;
    for (int i = 0; i < KINDS; i++) {
        observations += kind_at(score, i).count;
        seen += kind_at(score, i).count > 0;
    }
    // With all results alike, the likelihood is itself the probability of a tail.
    if (seen == 1)
        return -log(0.025);
    // Half of chi-squared's quantile, with Bartlett's correction for a normal-like distribution.
    return Z_95 * Z_95 / 2 * (1 + 1.5 / observations);
}

static double elo_of(double mean) {
    return ELO_PER_LOGIT * logit_of(mean);
}

Interval match_score_elo(const MatchScore *score) {
    return match_score_elo_within(score, critical_evidence(score));
}

Interval match_score_elo_within(const MatchScore *score, double evidence) {
    double mean = match_score_moments(score).mean, level = -evidence;
    return (Interval){elo_of(mean), elo_of(crossing(log_likelihood, score, level, mean, 0)),
                      elo_of(crossing(log_likelihood, score, level, mean, 1))};
}

double match_score_llr(const MatchScore *score, double elo0, double elo1) {
    return log_likelihood(score, logistic(elo1 / ELO_PER_LOGIT)) -
           log_likelihood(score, logistic(elo0 / ELO_PER_LOGIT));
}
