// Seeded random openings.
#pragma once

#include "chess/game.h"

// Adds up to `plies` random moves to `game`, none of which ends it.
void opening_add_random(Game *game, guint plies, guint64 seed);
