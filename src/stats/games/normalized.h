// Normalized Elo: a lead measured by the spread of the results, so that a given figure takes as
// many games to show whatever the openings and the share of draws.
#pragma once

#include "stats/games/match_score.h"

// Beyond this the likeliest distribution of results cannot always be found.
enum { NORMALIZED_MAX_ELO = 200 };

// The first player's, with a 95% interval. NaN when all results are alike.
Interval normalized_elo(const MatchScore *score);
// The likelihood of superiority: the chance, from 0 to 1, that the first player is the stronger.
// NaN when all results are alike.
double normalized_los(const MatchScore *score);
// The log-likelihood ratio of a normalized Elo of `elo1` against one of `elo0`, from the pairs.
double normalized_llr(const MatchScore *score, double elo0, double elo1);
