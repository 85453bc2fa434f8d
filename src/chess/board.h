// Squares, pieces and the bitboards of what each piece attacks. Square 0 is a1, 7 is h1, 63 is h8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Bitboard;
typedef enum { WHITE, BLACK } Color;
typedef enum { NO_PIECE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING } Piece;

enum { NO_SQUARE = 64 };

#define PIECE_LETTERS " PNBRQK"
#define LIGHT_SQUARES ((Bitboard)0x55aa55aa55aa55aaU)

static inline Color color_other(Color color) {
    return color == WHITE ? BLACK : WHITE;
}

static inline const char *color_name(Color color) {
    return color == WHITE ? "White" : "Black";
}

static inline int square_at(int file, int rank) {
    return rank * 8 + file;
}

static inline int square_file(int square) {
    return square & 7;
}

static inline int square_rank(int square) {
    return square >> 3;
}

// The rank from 0 to 7 as `color` counts it.
static inline int square_relative_rank(int square, Color color) {
    return color == WHITE ? square_rank(square) : 7 - square_rank(square);
}

static inline Bitboard square_bit(int square) {
    return (Bitboard)1 << (square & 63);
}

static inline Bitboard file_squares(int file) {
    return (Bitboard)0x0101010101010101U << file;
}

static inline Bitboard rank_squares(int rank) {
    return (Bitboard)0xff << (8 * rank);
}

static inline int bitboard_count(Bitboard squares) {
    return __builtin_popcountll(squares);
}

// `squares` must not be empty.
static inline int bitboard_first(Bitboard squares) {
    return __builtin_ctzll(squares);
}

static inline int bitboard_pop(Bitboard *squares) {
    int square = bitboard_first(*squares);
    *squares &= *squares - 1;
    return square;
}

// The squares that a piece on `square` attacks, given the occupied ones.
Bitboard board_attacks(Piece piece, Color color, int square, Bitboard occupied);

// The piece that an upper-case letter names, or NO_PIECE.
Piece piece_from_letter(char letter);
