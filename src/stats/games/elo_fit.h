// The Elo ratings that make a set of game results most likely.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { ELO_FIT_MAX_PLAYERS = 500 };

// All the games between two different players.
typedef struct {
    guint players[2];
    double games, points; // of the first; a draw is half a point
    double head_start;    // Elo that the first has in these games, beyond its rating
} Encounter;

// A player whom no chain of games joins to player `from`, or -1.
int elo_fit_find_unlinked(const GArray *encounters, guint players, guint from);

// Fills `elos` and their standard errors, both measured from the mean of the players marked in
// `anchors`, of which there is at least one. All players must be linked. Each gets one imaginary
// draw, spread over its opponents, so that one who won every game stays finite. The errors grow
// when the results fit no single scale, as when A beats B beats C beats A. False when the
// equations have no solution that doubles can hold.
bool elo_fit(const GArray *encounters, guint players, const bool *anchors, double *elos,
             double *errors);

// The same, measured from player 0. `inherited` gets the part of each standard error that would go
// if the player's opponents had exact ratings.
bool elo_fit_from_first(const GArray *encounters, guint players, double *elos, double *inherited);
