// The board that a person sees.
#pragma once

#include "chess/game.h"

#include <stdio.h>

// In colour, with the last move marked, on a terminal; as letters elsewhere and under NO_COLOR.
void human_board_print(FILE *screen, const Game *game, Color bottom);
