// What the pawns say about the board.
#pragma once

#include "chess/position.h"

// The squares that the pawns of `color` attack.
Bitboard pawns_attacks(const Position *position, Color color);
// Those that they attack now, or could after advancing.
Bitboard pawns_attack_span(const Position *position, Color color);
// No enemy pawn stands ahead of them, on their file or the next ones.
Bitboard pawns_passed(const Position *position, Color color);
// Their side has no pawn on the next files.
Bitboard pawns_isolated(const Position *position, Color color);
// Another pawn of their side stands ahead of them.
Bitboard pawns_doubled(const Position *position, Color color);
// No pawn can come to guard the square ahead of them, and an enemy pawn attacks it.
Bitboard pawns_backward(const Position *position, Color color);

// Each square moved one rank forward, as `color` counts.
static inline Bitboard squares_ahead(Bitboard squares, Color color) {
    return color == WHITE ? squares << 8 : squares >> 8;
}

static inline Bitboard squares_beside(Bitboard squares) {
    return (squares & ~file_squares(0)) >> 1 | (squares & ~file_squares(7)) << 1;
}
