#include "suite/themes/move_traits.h"

#include "chess/exchange.h"
#include "chess/pawns.h"

#include <glib.h>

MoveTraits move_traits(const Position *position, Move move) {
    MoveTraits traits = {
        .before = *position,
        .after = position_after(position, move),
        .move = move,
        .us = position->turn,
        .them = color_other(position->turn),
        .piece = position_piece_at(position, move_from(move)),
        .captured = position_captured(position, move),
        .from = move_from(move),
        .to = move_to(move),
        .file = square_file(move_to(move)),
        .rank = square_relative_rank(move_to(move), position->turn) + 1,
    };
    traits.is_quiet = traits.captured == NO_PIECE && move_promotion(move) == NO_PIECE &&
                      !position_is_castling(position, move);
    traits.reach =
        board_attacks(traits.piece, traits.us, traits.to, position_occupied(&traits.after));
    return traits;
}

bool traits_in_centre(const MoveTraits *move) {
    return (move->file == 3 || move->file == 4) && (move->rank == 4 || move->rank == 5);
}

Bitboard traits_holes(const MoveTraits *move) {
    return ~pawns_attack_span(&move->after, move->them);
}

Bitboard traits_outposts(const MoveTraits *move) {
    Bitboard ranks = rank_squares(3) | rank_squares(4) | rank_squares(move->us == WHITE ? 5 : 2);
    return traits_holes(move) & ranks & ~file_squares(0) & ~file_squares(7) &
           ~move->after.by_piece[PAWN];
}

Bitboard traits_attackers(const MoveTraits *move) {
    return position_attackers(&move->after, move->to, move->them, position_occupied(&move->after));
}

Bitboard traits_pawn_targets(const MoveTraits *move) {
    return move->reach & position_pieces(&move->after, move->them, PAWN);
}

bool traits_takes_open_file(const MoveTraits *move) {
    return move->file != square_file(move->from) &&
           !(position_pieces(&move->after, move->us, PAWN) & file_squares(move->file));
}

int traits_new_diagonal_length(const MoveTraits *move) {
    // Own pieces can step aside; pawns and enemy pieces close a diagonal.
    Bitboard blockers = move->after.by_piece[PAWN] | move->after.by_color[move->them];
    Bitboard seen = board_attacks(BISHOP, move->us, move->to, blockers) &
                    ~position_pieces(&move->after, move->us, PAWN);
    if (board_attacks(BISHOP, move->us, move->to, 0) & square_bit(move->from))
        seen &= ~(board_attacks(BISHOP, move->us, move->from, 0) | square_bit(move->from));
    int lengths[2] = {0, 0};
    while (seen) {
        int square = bitboard_pop(&seen);
        if (square_relative_rank(square, move->us) >= move->rank)
            lengths[square_file(square) > move->file]++;
    }
    return MAX(lengths[0], lengths[1]);
}

// Whether the piece on `square` is attacked by an enemy piece of its own value.
static bool can_be_traded(const Position *position, int square) {
    Piece piece = position_piece_at(position, square);
    if (piece == PAWN || piece == KING)
        return false;
    Color enemy = color_other(position_color_at(position, square));
    Bitboard attackers = position_attackers(position, square, enemy, position_occupied(position));
    while (attackers)
        if (piece_value(position_piece_at(position, bitboard_pop(&attackers))) ==
            piece_value(piece))
            return true;
    return false;
}

bool traits_faced_trade(const MoveTraits *move) {
    return can_be_traded(&move->before, move->from);
}

bool traits_faces_trade(const MoveTraits *move) {
    return can_be_traded(&move->after, move->to);
}

bool traits_allows_new_trade(const MoveTraits *move) {
    Bitboard others = move->after.by_color[move->us] & move->before.by_color[move->us];
    while (others) {
        int square = bitboard_pop(&others);
        if (can_be_traded(&move->after, square) && !can_be_traded(&move->before, square))
            return true;
    }
    return traits_faces_trade(move);
}
