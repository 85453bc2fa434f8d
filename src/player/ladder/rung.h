// The rungs of the ladder. As a player, `ladder:ELO` is the built-in one nearest to that Elo.
#pragma once

#include "player/class.h"
#include "player/ladder/search.h"

#define RUNG_PREFIX "ladder:"

typedef struct {
    const char *name;
    int elo;
    Skill skill;          // without nodes for a random mover, and with nothing else for Stockfish
    double random_resign; // or NaN
    const char *answers;  // by which its version of Stockfish is known; empty for a built-in rung
} Rung;

// The built-in ones, weakest first, and then in the same way those of each version of Stockfish.
const GArray *rungs_all(void);

extern const PlayerClass rung_class;
