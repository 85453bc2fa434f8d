// Ratings from games in which some players, the anchors, have a known Elo.
#pragma once

#include "stats/games/match_score.h"

// All the games between two different players.
typedef struct {
    guint players[2];
    MatchScore score; // the first player's
} ScoredPairing;

// With a 95% interval. Where the games give no bound on one side, that end and `elo` are infinite;
// where they give none at all, `elo` is NaN.
typedef struct {
    double elo, low, high;
} EloRating;

// `anchors` has each player's known Elo, or NaN; those are taken as exact. `pairings` holds
// ScoredPairing. Returns a new array with a rating for each player.
EloRating *anchored_ratings(const GArray *pairings, const double *anchors, guint players);

// Allows for a further, independent standard error.
EloRating elo_rating_widened(EloRating rating, double error);
// How far the farther end of the interval lies from the rating.
double elo_rating_margin(EloRating rating);
