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

typedef struct {
    double elo;
    double error; // grows when the results fit no single scale, as when A beats B beats C beats A
    double inherited; // the part of the standard error that exact opponents would remove
} FittedElo;

// A new array, measured from the mean of the players marked in `anchors`, of which there is at
// least one. All players must be linked. Each gets one imaginary draw, spread over its opponents,
// so that one who won every game stays finite. NULL when doubles cannot hold the solution.
FittedElo *elo_fit(const GArray *encounters, guint players, const bool *anchors);
