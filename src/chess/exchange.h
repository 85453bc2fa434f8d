// Material, and what a series of captures on one square wins. Values are in pawns: 1, 3, 3, 5, 9.
#pragma once

#include "chess/position.h"

int piece_value(Piece piece);

int non_pawn_material(const Position *position, Color color);
int material_of(const Position *position, Color color);
// The material of the side to move less its opponent's.
int material_balance(const Position *position);

// What the legal `move` wins, or loses if negative, when both sides then capture on its square for
// as long as that pays, each with its cheapest piece first.
int exchange_gain(const Position *position, Move move);

// The position after `move` and, if it captures, after those recaptures on its square that lose
// nothing.
Position position_after_exchange(const Position *position, Move move);

// The same board with the other side to move, for asking what it threatens. Not when in check.
Position position_after_pass(const Position *position);
