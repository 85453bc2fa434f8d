// What the built-in opponent thinks of a position. The rungs' Elo holds only for these very
// numbers.
#pragma once

#include "chess/position.h"

// In centipawns, as is the next.
int judgement_of_piece(Piece piece);
// For the side to move.
int judgement_of(const Position *position);

// In king's steps.
int squares_apart(int first, int second);
