// What a match's results say about the Elo difference between two players.
//
// The two games of an opening are one observation, because the opening affects both. Intervals and
// tests rest on the likelihood ratio of these observations with no model of draws or openings, so
// they need no estimate of the variance and still hold when every game ends alike.
#pragma once

#include "stats/interval.h"

// Counts by the half points that the first player took.
typedef struct {
    guint64 pairs[5];
    guint64 singles[3]; // games without a partner
} MatchScore;

typedef struct {
    double games, observations;
    double mean;    // the first player's share of the points; NaN without games
    double squares; // the sum over the observations of (points - mean × games)²
} ScoreMoments;

ScoreMoments match_score_moments(const MatchScore *score);
guint64 match_score_pairs(const MatchScore *score);
// The first player less the second, with a 95% interval.
Interval match_score_elo(const MatchScore *score);
// The same with every difference whose log-likelihood is within `evidence` of the best.
Interval match_score_elo_within(const MatchScore *score, double evidence);
// The log-likelihood ratio of a difference of `elo1` against one of `elo0`.
double match_score_llr(const MatchScore *score, double elo0, double elo1);
