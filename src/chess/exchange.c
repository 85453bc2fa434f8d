#include "chess/exchange.h"

#include "chess/moves.h"

int piece_value(Piece piece) {
    static const int values[KING + 1] = {
        [PAWN] = 1, [KNIGHT] = 3, [BISHOP] = 3, [ROOK] = 5, [QUEEN] = 9};
    return values[piece];
}

int non_pawn_material(const Position *position, Color color) {
    int sum = 0;
    for (Piece piece = KNIGHT; piece < KING; piece++)
        sum += piece_value(piece) * bitboard_count(position_pieces(position, color, piece));
    return sum;
}

int material_of(const Position *position, Color color) {
    return non_pawn_material(position, color) +
           bitboard_count(position_pieces(position, color, PAWN));
}

int material_balance(const Position *position) {
    return material_of(position, position->turn) -
           material_of(position, color_other(position->turn));
}

static Move cheapest_capture(const Position *position, int square) {
    Bitboard attackers =
        position_attackers(position, square, position->turn, position_occupied(position));
    bool on_last_rank = square_relative_rank(square, position->turn) == 7;
    for (Piece piece = PAWN; piece <= KING; piece++) {
        for (Bitboard rest = attackers & position->by_piece[piece]; rest;) {
            Piece promotion = piece == PAWN && on_last_rank ? QUEEN : NO_PIECE;
            Move move = move_new(bitboard_pop(&rest), square, promotion);
            if (move_is_legal(position, move))
                return move;
        }
    }
    return MOVE_NONE;
}

int exchange_gain(const Position *position, Move move) {
    int gains[32]; // each capture removes a piece
    int count = 0;
    for (Position now = *position; move != MOVE_NONE;) {
        gains[count++] = piece_value(position_captured(&now, move));
        now = position_after(&now, move);
        move = cheapest_capture(&now, move_to(move));
    }
    int gain = 0;
    while (count > 0)
        gain = gains[--count] - (gain > 0 ? gain : 0);
    return gain;
}

Position position_after_exchange(const Position *position, Move move) {
    Position after = position_after(position, move);
    Move reply =
        position_captured(position, move) ? cheapest_capture(&after, move_to(move)) : MOVE_NONE;
    return reply && exchange_gain(&after, reply) >= 0 ? position_after_exchange(&after, reply)
                                                      : after;
}

Position position_after_pass(const Position *position) {
    Position passed = *position;
    passed.turn = color_other(position->turn);
    passed.en_passant = NO_SQUARE;
    return passed;
}
