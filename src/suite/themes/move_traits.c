#include "suite/themes/move_traits.h"

#include "chess/exchange.h"
#include "chess/pawns.h"

#include <glib.h>

static int new_diagonal_length(const MoveTraits *move) {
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

static bool allows_new_trade(const MoveTraits *move) {
    Bitboard others = move->after.by_color[move->us] & move->before.by_color[move->us];
    while (others) {
        int square = bitboard_pop(&others);
        if (can_be_traded(&move->after, square) && !can_be_traded(&move->before, square))
            return true;
    }
    return move->faces_trade;
}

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
    const Position *after = &traits.after;
    Color us = traits.us, them = traits.them;
    traits.reach = board_attacks(traits.piece, us, traits.to, position_occupied(after));
    traits.pawn_targets = traits.reach & position_pieces(after, them, PAWN);
    traits.attackers = position_attackers(after, traits.to, them, position_occupied(after));
    traits.holes = ~pawns_attack_span(after, them);
    Bitboard ranks = rank_squares(3) | rank_squares(4) | rank_squares(us == WHITE ? 5 : 2);
    traits.outposts =
        traits.holes & ranks & ~file_squares(0) & ~file_squares(7) & ~after->by_piece[PAWN];
    traits.in_centre =
        (traits.file == 3 || traits.file == 4) && (traits.rank == 4 || traits.rank == 5);
    traits.takes_open_file = traits.file != square_file(traits.from) &&
                             !(position_pieces(after, us, PAWN) & file_squares(traits.file));
    traits.new_diagonal_length = new_diagonal_length(&traits);
    traits.faced_trade = can_be_traded(position, traits.from);
    traits.faces_trade = can_be_traded(after, traits.to);
    traits.allows_new_trade = allows_new_trade(&traits);
    return traits;
}
