#include "chess/position.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

Position position_initial(void) {
    const Bitboard home_ranks = 0x0100000000000001U;
    return (Position){
        .by_piece = {[PAWN] = rank_squares(1) | rank_squares(6),
                     [KNIGHT] = 0x42 * home_ranks,
                     [BISHOP] = 0x24 * home_ranks,
                     [ROOK] = 0x81 * home_ranks,
                     [QUEEN] = 0x08 * home_ranks,
                     [KING] = 0x10 * home_ranks},
        .by_color = {rank_squares(0) | rank_squares(1), rank_squares(6) | rank_squares(7)},
        .castling_rooks = 0x81 * home_ranks,
        .turn = WHITE,
        .en_passant = NO_SQUARE,
        .fullmove = 1,
    };
}

Piece position_piece_at(const Position *position, int square) {
    for (Piece piece = PAWN; piece <= KING; piece++)
        if (position->by_piece[piece] & square_bit(square))
            return piece;
    return NO_PIECE;
}

Color position_color_at(const Position *position, int square) {
    return position->by_color[WHITE] & square_bit(square) ? WHITE : BLACK;
}

Bitboard position_attackers(const Position *position, int square, Color color, Bitboard occupied) {
    const Bitboard *pieces = position->by_piece;
    Bitboard attackers =
        (board_attacks(PAWN, color_other(color), square, occupied) & pieces[PAWN]) |
        (board_attacks(KNIGHT, color, square, occupied) & pieces[KNIGHT]) |
        (board_attacks(BISHOP, color, square, occupied) & (pieces[BISHOP] | pieces[QUEEN])) |
        (board_attacks(ROOK, color, square, occupied) & (pieces[ROOK] | pieces[QUEEN])) |
        (board_attacks(KING, color, square, occupied) & pieces[KING]);
    return attackers & position->by_color[color] & occupied;
}

Bitboard position_checkers(const Position *position) {
    return position_attackers(position, position_king(position, position->turn),
                              color_other(position->turn), position_occupied(position));
}

bool position_in_check(const Position *position) {
    return position_checkers(position) != 0;
}

static bool is_en_passant(const Position *position, Move move) {
    return move_to(move) == position->en_passant &&
           (position->by_piece[PAWN] & square_bit(move_from(move)));
}

Piece position_captured(const Position *position, Move move) {
    return is_en_passant(position, move) ? PAWN : position_piece_at(position, move_to(move));
}

bool position_is_castling(const Position *position, Move move) {
    return (position->by_piece[KING] & square_bit(move_from(move))) &&
           abs(move_to(move) - move_from(move)) == 2;
}

static void toggle(Position *position, Color color, Piece piece, int square) {
    position->by_piece[piece] ^= square_bit(square);
    position->by_color[color] ^= square_bit(square);
}

void position_settle_en_passant(Position *position) {
    int target = position->en_passant;
    if (target == NO_SQUARE)
        return;
    Color us = position->turn, them = color_other(us);
    Bitboard takers = board_attacks(PAWN, them, target, 0) & position_pieces(position, us, PAWN);
    // Flipping bit 3 steps from the sixth rank to the fifth, or from the third to the fourth.
    Bitboard others = position_occupied(position) ^ square_bit(target) ^ square_bit(target ^ 8);
    while (takers) {
        Bitboard occupied = others ^ square_bit(bitboard_pop(&takers));
        if (!position_attackers(position, position_king(position, us), them, occupied))
            return;
    }
    position->en_passant = NO_SQUARE;
}

Position position_after(const Position *position, Move move) {
    Position next = *position;
    Color us = position->turn, them = color_other(us);
    int from = move_from(move), to = move_to(move);
    Piece piece = position_piece_at(position, from), captured = position_captured(position, move);

    if (captured)
        toggle(&next, them, captured, is_en_passant(position, move) ? to ^ 8 : to);
    toggle(&next, us, piece, from);
    toggle(&next, us, move_promotion(move) ? move_promotion(move) : piece, to);
    if (position_is_castling(position, move)) {
        toggle(&next, us, ROOK, to > from ? to + 1 : to - 2);
        toggle(&next, us, ROOK, (from + to) / 2);
    }

    next.castling_rooks &= ~(square_bit(from) | square_bit(to));
    if (piece == KING)
        next.castling_rooks &= ~rank_squares(us == WHITE ? 0 : 7);
    next.halfmove_clock = piece == PAWN || captured ? 0 : position->halfmove_clock + 1;
    next.fullmove += us == BLACK;
    next.turn = them;
    next.en_passant = piece == PAWN && abs(to - from) == 16 ? (from + to) / 2 : NO_SQUARE;
    position_settle_en_passant(&next);
    return next;
}

int position_equal(const void *first, const void *second) {
    const Position *a = first, *b = second;
    return memcmp(a->by_piece, b->by_piece, sizeof a->by_piece) == 0 &&
           a->by_color[WHITE] == b->by_color[WHITE] && a->castling_rooks == b->castling_rooks &&
           a->turn == b->turn && a->en_passant == b->en_passant;
}

unsigned position_hash(const void *key) {
    const Position *position = key;
    uint64_t hash = position->by_color[WHITE] + position->turn;
    for (Piece piece = PAWN; piece <= KING; piece++)
        hash = (hash ^ hash >> 29 ^ position->by_piece[piece]) * 0x9e3779b97f4a7c15U;
    return (unsigned)(hash >> 32);
}

Position position_flipped(const Position *position) {
    Position twin = *position;
    for (Piece piece = PAWN; piece <= KING; piece++)
        twin.by_piece[piece] = GUINT64_SWAP_LE_BE(position->by_piece[piece]);
    for (Color color = WHITE; color <= BLACK; color++)
        twin.by_color[color] = GUINT64_SWAP_LE_BE(position->by_color[color_other(color)]);
    twin.castling_rooks = GUINT64_SWAP_LE_BE(position->castling_rooks);
    twin.turn = color_other(position->turn);
    twin.en_passant = position->en_passant == NO_SQUARE ? NO_SQUARE : position->en_passant ^ 56;
    return twin;
}
