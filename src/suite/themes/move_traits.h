// What a chess player sees in one move: the vocabulary that theme rules are written in.
#pragma once

#include "chess/position.h"

typedef struct {
    Position before, after;
    Move move;
    Color us, them;
    Piece piece, captured;
    int from, to;
    int file;              // of the target square
    int rank;              // of the target square, from 1 to 8 as the mover counts
    bool is_quiet;         // no capture, promotion or castling
    Bitboard reach;        // what the piece attacks from its new square
    Bitboard pawn_targets; // the enemy pawns among that
    Bitboard attackers;    // the enemy pieces and pawns that attack it there
    Bitboard holes;        // the squares that no enemy pawn attacks, or can advance to attack
    Bitboard outposts;     // the holes on the mover's fourth to sixth ranks, away from the edge
    bool in_centre;        // it lands on d4, e4, d5 or e5
    bool takes_open_file;  // it moves to another file, on which its side has no pawn
    // How many squares ahead it sees along a diagonal that it was not on; the larger of two.
    int new_diagonal_length;
    // Whether an enemy piece of equal value could trade itself for it, before and after.
    bool faced_trade, faces_trade;
    bool allows_new_trade; // some piece can be traded for its equal that could not be before
} MoveTraits;

// `move` must be legal.
MoveTraits move_traits(const Position *position, Move move);
