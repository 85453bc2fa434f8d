// A chess position and how a move changes it. Positions and moves are plain values.
#pragma once

#include "chess/board.h"

// Castling is the king's two-square move.
typedef uint16_t Move;
enum { MOVE_NONE = 0 };

static inline Move move_new(int from, int to, Piece promotion) {
    return (Move)(from | to << 6 | (int)promotion << 12);
}

static inline int move_from(Move move) {
    return move & 63;
}

static inline int move_to(Move move) {
    return move >> 6 & 63;
}

static inline Piece move_promotion(Move move) {
    return (Piece)(move >> 12);
}

typedef struct {
    Bitboard by_piece[KING + 1]; // both colours; NO_PIECE's entry is unused
    Bitboard by_color[2];
    Bitboard castling_rooks; // the corner squares whose rook may still castle
    Color turn;
    int en_passant; // NO_SQUARE unless the capture is legal, so equal positions compare equal
    int halfmove_clock;
    int fullmove;
} Position;

static inline Bitboard position_occupied(const Position *position) {
    return position->by_color[WHITE] | position->by_color[BLACK];
}

static inline Bitboard position_pieces(const Position *position, Color color, Piece piece) {
    return position->by_color[color] & position->by_piece[piece];
}

// The knights, bishops, rooks and queens of `color`.
static inline Bitboard position_non_pawns(const Position *position, Color color) {
    return position->by_color[color] & ~position->by_piece[PAWN] & ~position->by_piece[KING];
}

static inline int position_king(const Position *position, Color color) {
    return bitboard_first(position_pieces(position, color, KING));
}

Position position_initial(void);
Piece position_piece_at(const Position *position, int square);
// The square must be occupied.
Color position_color_at(const Position *position, int square);

// The pieces of `color` that attack `square`, were `occupied` the occupied squares.
Bitboard position_attackers(const Position *position, int square, Color color, Bitboard occupied);
Bitboard position_checkers(const Position *position);
bool position_in_check(const Position *position);

// What `move` takes, en passant included, or NO_PIECE.
Piece position_captured(const Position *position, Move move);
bool position_is_castling(const Position *position, Move move);

// `move` must follow the piece's way of moving.
Position position_after(const Position *position, Move move);
// Forgets an en passant square on which no capture is legal.
void position_settle_en_passant(Position *position);

// The same for the other colour: upside down, with the men and the turn exchanged.
Position position_flipped(const Position *position);

// Identity as the repetition rule sees it: the clocks do not count. Usable with GHashTable.
int position_equal(const void *first, const void *second);
unsigned position_hash(const void *position);

// As an EPD line gives it.
static inline Position position_without_clocks(Position position) {
    position.halfmove_clock = 0;
    position.fullmove = 1;
    return position;
}
