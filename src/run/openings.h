// Where games start: a book read from an EPD or PGN file, and seeded random moves.
#pragma once

#include "base/error.h"
#include "chess/game.h"

// Adds up to `plies` random moves to `game`, none of which ends it.
void opening_add_random(Game *game, guint plies, guint64 seed);
