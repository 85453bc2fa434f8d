#include "stats/games/match_score.h"

#include <math.h>

enum { KINDS = 8, TILT_STEPS = 40, MEAN_STEPS = 35 };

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

static double log_slope(double excess, double tilt) {
    return excess / (1 + tilt * excess);
}

static double log_value(double excess, double tilt) {
    return log1p(tilt * excess);
}

// Sums `term` of each observation's points less those that `mean` expects.
static double sum_over(const MatchScore *score, double mean, double tilt,
                       double (*term)(double excess, double tilt)) {
    double sum = 0;
    for (int i = 0; i < KINDS; i++) {
        Kind kind = kind_at(score, i);
        if (kind.count > 0)
            sum += kind.count * term(kind.points - mean * kind.games, tilt);
    }
    return sum;
}

// How far the log-likelihood falls when the expected score must be `mean`. By Lagrange duality that
// is the maximum of the concave sum of log(1 + tilt × excess), over the tilts that leave no
// possible result a negative probability.
static double evidence_against(const MatchScore *score, double mean) {
    double games = match_score_pairs(score) ? 2 : 1;
    double low = -1 / (games * (1 - mean)), high = 1 / (games * mean);
    for (int step = 0; step < TILT_STEPS; step++) {
        double middle = (low + high) / 2;
        *(sum_over(score, mean, middle, log_slope) > 0 ? &low : &high) = middle;
    }
    return sum_over(score, mean, (low + high) / 2, log_value);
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
    return 3.841459 / 2 * (1 + 1.5 / observations);
}

// The end of the interval between `inside` and `outside`.
static double interval_end(const MatchScore *score, double inside, double outside) {
    double critical = critical_evidence(score);
    for (int step = 0; step < MEAN_STEPS && inside != outside; step++) {
        double middle = (inside + outside) / 2;
        *(evidence_against(score, middle) < critical ? &inside : &outside) = middle;
    }
    return inside;
}

static double elo_of(double mean) {
    return 400 * log10(mean / (1 - mean));
}

static double mean_of(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

EloDifference match_score_elo(const MatchScore *score) {
    double mean = match_score_moments(score).mean;
    return (EloDifference){elo_of(mean), elo_of(interval_end(score, mean, 0)),
                           elo_of(interval_end(score, mean, 1))};
}

double match_score_llr(const MatchScore *score, double elo0, double elo1) {
    return evidence_against(score, mean_of(elo0)) - evidence_against(score, mean_of(elo1));
}
