// Ratings from games in which some players, the anchors, have a known Elo.
#pragma once

#include "stats/games/match_score.h"

// All the games between two different players.
typedef struct {
    guint players[2];
    MatchScore score; // the first player's
} ScoredPairing;

// `anchors` has each player's known Elo, or NaN; those are taken as exact. `pairings` holds
// ScoredPairing. Returns a new array with a rating for each player.
Interval *anchored_ratings(const GArray *pairings, const double *anchors, guint players);
