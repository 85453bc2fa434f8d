#include "chess/moves.h"

static Bitboard pawn_targets(const Position *position, int from) {
    Color us = position->turn;
    Bitboard empty = ~position_occupied(position);
    int forward = us == WHITE ? 8 : -8;
    Bitboard targets = square_bit(from + forward) & empty;
    if (targets && square_relative_rank(from, us) == 1)
        targets |= square_bit(from + 2 * forward) & empty;
    Bitboard victims = position->by_color[color_other(us)];
    if (position->en_passant != NO_SQUARE)
        victims |= square_bit(position->en_passant);
    return targets | (board_attacks(PAWN, us, from, 0) & victims);
}

// The king's landing square is tested like that of any king move.
static Bitboard castling_targets(const Position *position, int king) {
    Color us = position->turn;
    Bitboard occupied = position_occupied(position), targets = 0;
    Bitboard rooks = position->castling_rooks & position->by_color[us];
    if (!rooks || position_in_check(position))
        return 0;
    rooks &= board_attacks(ROOK, us, king, occupied);
    while (rooks) {
        int step = bitboard_pop(&rooks) > king ? 1 : -1;
        if (!position_attackers(position, king + step, color_other(us), occupied))
            targets |= square_bit(king + 2 * step);
    }
    return targets;
}

static Bitboard targets_from(const Position *position, int from) {
    Piece piece = position_piece_at(position, from);
    if (piece == PAWN)
        return pawn_targets(position, from);
    Bitboard targets = board_attacks(piece, position->turn, from, position_occupied(position)) &
                       ~position->by_color[position->turn];
    return piece == KING ? targets | castling_targets(position, from) : targets;
}

static bool leaves_king_safe(const Position *position, int from, int to) {
    Color us = position->turn;
    int king = position_king(position, us);
    Bitboard occupied = (position_occupied(position) ^ square_bit(from)) | square_bit(to);
    if (to == position->en_passant && (position->by_piece[PAWN] & square_bit(from)))
        occupied ^= square_bit(to ^ 8);
    return !(position_attackers(position, from == king ? to : king, color_other(us), occupied) &
             ~square_bit(to));
}

static bool promotes(const Position *position, int from) {
    return (position->by_piece[PAWN] & square_bit(from)) &&
           square_relative_rank(from, position->turn) == 6;
}

// The squares from which a move may leave the king in check, en passant aside.
static Bitboard risky_origins(const Position *position) {
    int king = position_king(position, position->turn);
    return position_in_check(position)
               ? ~(Bitboard)0
               : square_bit(king) |
                     board_attacks(QUEEN, position->turn, king, position_occupied(position));
}

static void generate_up_to(const Position *position, MoveList *list, int enough) {
    Bitboard risky = risky_origins(position);
    list->count = 0;
    for (Bitboard own = position->by_color[position->turn]; own && list->count < enough;) {
        int from = bitboard_pop(&own);
        for (Bitboard targets = targets_from(position, from); targets;) {
            int to = bitboard_pop(&targets);
            if ((risky & square_bit(from) || to == position->en_passant) &&
                !leaves_king_safe(position, from, to))
                continue;
            if (!promotes(position, from))
                list->moves[list->count++] = move_new(from, to, NO_PIECE);
            else
                for (Piece piece = QUEEN; piece >= KNIGHT; piece--)
                    list->moves[list->count++] = move_new(from, to, piece);
        }
    }
}

void moves_generate(const Position *position, MoveList *list) {
    generate_up_to(position, list, MOVES_MAX);
}

int moves_count(const Position *position) {
    MoveList list;
    moves_generate(position, &list);
    return list.count;
}

bool moves_exist(const Position *position) {
    MoveList list;
    generate_up_to(position, &list, 1);
    return list.count > 0;
}

bool move_is_legal(const Position *position, Move move) {
    int from = move_from(move), to = move_to(move);
    Piece promotion = move_promotion(move);
    if (!(position->by_color[position->turn] & square_bit(from)))
        return false;
    if (promotes(position, from) ? promotion < KNIGHT || promotion > QUEEN : promotion != NO_PIECE)
        return false;
    return (targets_from(position, from) & square_bit(to)) && leaves_king_safe(position, from, to);
}

Move moves_pick(const Position *position, uint64_t seed) {
    MoveList list;
    moves_generate(position, &list);
    return list.count ? list.moves[seed % (uint64_t)list.count] : MOVE_NONE;
}
