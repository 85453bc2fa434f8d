#include "chess/pawns.h"

// All squares ahead of these.
static Bitboard front_span(Bitboard squares, Color color) {
    Bitboard span = 0;
    while ((squares = squares_ahead(squares, color)))
        span |= squares;
    return span;
}

Bitboard pawns_attacks(const Position *position, Color color) {
    return squares_beside(squares_ahead(position_pieces(position, color, PAWN), color));
}

Bitboard pawns_attack_span(const Position *position, Color color) {
    return squares_beside(front_span(position_pieces(position, color, PAWN), color));
}

Bitboard pawns_passed(const Position *position, Color color) {
    Color enemy = color_other(color);
    Bitboard blocked = front_span(position_pieces(position, enemy, PAWN), enemy);
    return position_pieces(position, color, PAWN) & ~blocked & ~squares_beside(blocked);
}

Bitboard pawns_isolated(const Position *position, Color color) {
    Bitboard pawns = position_pieces(position, color, PAWN);
    return pawns & ~squares_beside(pawns | front_span(pawns, WHITE) | front_span(pawns, BLACK));
}

Bitboard pawns_doubled(const Position *position, Color color) {
    Bitboard pawns = position_pieces(position, color, PAWN);
    return pawns & front_span(pawns, color_other(color));
}

Bitboard pawns_backward(const Position *position, Color color) {
    Color enemy = color_other(color);
    Bitboard barred = pawns_attacks(position, enemy) & ~pawns_attack_span(position, color);
    return position_pieces(position, color, PAWN) & squares_ahead(barred, enemy);
}
