// The options that say where `play` and `move` start.
#pragma once

#include "chess/game.h"
#include "cli/command.h"

extern const Option start_options[]; // --fen, --moves, --game

// The game so far. It may be over.
Game *start_game(const Arguments *arguments, GError **error);
