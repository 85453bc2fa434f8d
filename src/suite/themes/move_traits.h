// What a chess player sees in one move: the vocabulary that theme rules are written in.
#pragma once

#include "chess/position.h"

typedef struct {
    Position before, after;
    Move move;
    Color us, them;
    Piece piece, captured;
    int from, to;
    int file;       // of the target square
    int rank;       // of the target square, from 1 to 8 as the mover counts
    bool is_quiet;  // no capture, promotion or castling
    Bitboard reach; // what the piece attacks from its new square
} MoveTraits;

// `move` must be legal.
MoveTraits move_traits(const Position *position, Move move);

// The piece lands on d4, e4, d5 or e5.
bool traits_in_centre(const MoveTraits *move);
// The squares that no enemy pawn attacks, or can advance to attack.
Bitboard traits_holes(const MoveTraits *move);
// The holes on the mover's fourth to sixth ranks, away from the edge.
Bitboard traits_outposts(const MoveTraits *move);
// The enemy pieces and pawns that attack the piece on its new square.
Bitboard traits_attackers(const MoveTraits *move);
// The enemy pawns that the moved piece attacks.
Bitboard traits_pawn_targets(const MoveTraits *move);
// The piece moves to another file, on which its side has no pawn.
bool traits_takes_open_file(const MoveTraits *move);
// How many squares ahead the piece sees along a diagonal that it was not on; the larger of two.
int traits_new_diagonal_length(const MoveTraits *move);
// Whether an enemy piece of equal value could trade itself for the piece, before and after.
bool traits_faced_trade(const MoveTraits *move);
bool traits_faces_trade(const MoveTraits *move);
// Whether the move lets any piece be traded for its equal that could not be before.
bool traits_allows_new_trade(const MoveTraits *move);
