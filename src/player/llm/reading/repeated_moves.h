// Takes the game's own moves out of a reply that repeats them, so that none passes for the answer.
#pragma once

#include "chess/game.h"

// Stands for repeated moves that no new move follows, and for a game that was repeated wrongly.
#define REPEAT_MARK "GAME"

// `text` has been through plain_rewrite. Of "1. e4 e5\n2. Nf3", after 1. e4 e5, "2. Nf3" is left.
void repeated_moves_remove(GString *text, const Game *game);
