#include "suite/themes/rules.h"

#include "chess/exchange.h"
#include "chess/moves.h"
#include "suite/themes/move_traits.h"

#include <glib.h>

typedef bool (*Test)(const MoveTraits *move);

static bool is_pawn_push(const MoveTraits *move) {
    return move->is_quiet && move->piece == PAWN;
}

static bool is_quiet_line_move(const MoveTraits *move) {
    return move->is_quiet && (move->piece == BISHOP || move->piece == ROOK || move->piece == QUEEN);
}

static bool is_even_capture(const MoveTraits *move) {
    return move->captured > PAWN && piece_value(move->captured) == piece_value(move->piece);
}

static bool undermines(const MoveTraits *move) {
    return is_pawn_push(move) && move->pawn_targets;
}

static bool offers_trade(const MoveTraits *move) {
    bool is_offered = move->piece != PAWN && move->attackers;
    return move->is_quiet && (is_offered || move->allows_new_trade);
}

static bool avoids_trade(const MoveTraits *move) {
    return move->is_quiet && move->faced_trade && !move->faces_trade;
}

static bool reaches_seventh(const MoveTraits *move) {
    return move->is_quiet && (move->piece == ROOK || move->piece == QUEEN) && move->rank == 7;
}

static bool centralises(const MoveTraits *move) {
    return move->is_quiet && move->piece != PAWN && move->piece != KING && move->in_centre;
}

static bool takes_open_line(const MoveTraits *move) {
    if (!is_quiet_line_move(move) || move->faced_trade || move->faces_trade)
        return false;
    if (move->piece == BISHOP)
        return move->new_diagonal_length >= 2;
    if (move->piece == ROOK)
        return move->rank <= 3 || move->takes_open_file;
    return move->rank <= 4 && !move->in_centre &&
           (move->takes_open_file || move->new_diagonal_length >= 3);
}

static Bitboard knight_jumps(Bitboard squares) {
    Bitboard targets = 0;
    while (squares)
        targets |= board_attacks(KNIGHT, WHITE, bitboard_pop(&squares), 0);
    return targets;
}

static bool posts_knight(const MoveTraits *move) {
    if (!move->is_quiet || move->piece != KNIGHT)
        return false;
    Bitboard next = move->reach & ~square_bit(move->from);
    Bitboard route = square_bit(move->to) | next | knight_jumps(next);
    return move->rank >= 5 || move->in_centre || (route & move->outposts);
}

static bool fills_vacant_square(const MoveTraits *move) {
    return is_quiet_line_move(move) && move->piece != BISHOP && move->rank >= 4 &&
           !move->faced_trade && !move->faces_trade && !(move->piece == ROOK && move->rank == 7);
}

static bool trades_unlike_minors(const MoveTraits *move) {
    return is_even_capture(move) && move->captured != move->piece;
}

static bool chooses_recapture(const MoveTraits *move) {
    if (move->captured == NO_PIECE)
        return false;
    MoveList list;
    moves_generate(&move->before, &list);
    for (int i = 0; i < list.count; i++)
        if (move_to(list.moves[i]) == move->to && move_from(list.moves[i]) != move->from &&
            position_captured(&move->before, list.moves[i]) != NO_PIECE)
            return exchange_gain(&move->before, move->move) > 0;
    return false;
}

static bool advances_kingside(const MoveTraits *move) {
    return is_pawn_push(move) && move->file >= 5;
}

static bool advances_queenside(const MoveTraits *move) {
    return is_pawn_push(move) && move->file <= 2;
}

static bool advances_centre(const MoveTraits *move) {
    return is_pawn_push(move) && move->in_centre;
}

static bool simplifies(const MoveTraits *move) {
    return is_even_capture(move) && exchange_gain(&move->before, move->move) <= 1;
}

static bool moves_king(const MoveTraits *move) {
    return move->is_quiet && move->piece == KING;
}

// Clear examples. The tests below are asked only of moves that fit the theme.

static bool is_safe(const MoveTraits *move) {
    return exchange_gain(&move->before, move->move) == 0;
}

// The piece was not driven from its square by the threat to win it.
static bool is_unforced(const MoveTraits *move) {
    if (position_in_check(&move->before))
        return false;
    Position passed = position_after_pass(&move->before);
    Bitboard attackers =
        position_attackers(&passed, move->from, move->them, position_occupied(&passed));
    while (attackers) {
        Move capture = move_new(bitboard_pop(&attackers), move->from, NO_PIECE);
        if (move_is_legal(&passed, capture) && exchange_gain(&passed, capture) > 0)
            return false;
    }
    return true;
}

static bool is_free_choice(const MoveTraits *move) {
    return is_safe(move) && is_unforced(move);
}

// The attacked pawn guards something, or is the front of a chain.
static bool hits_structure(const MoveTraits *move) {
    Bitboard enemy_pawns = position_pieces(&move->after, move->them, PAWN);
    for (Bitboard targets = move->pawn_targets; targets;) {
        int pawn = bitboard_pop(&targets);
        if ((board_attacks(PAWN, move->them, pawn, 0) & move->after.by_color[move->them]) ||
            (board_attacks(PAWN, move->us, pawn, 0) & enemy_pawns))
            return true;
    }
    return false;
}

static bool line_is_long(const MoveTraits *move) {
    return is_free_choice(move) && ((move->piece != BISHOP && move->takes_open_file) ||
                                    (move->piece != ROOK && move->new_diagonal_length >= 4));
}

static bool knight_is_secure(const MoveTraits *move) {
    return is_safe(move) && move->file > 0 && move->file < 7 &&
           ((move->outposts & square_bit(move->to)) || (move->in_centre && is_unforced(move)));
}

static bool square_is_weak(const MoveTraits *move) {
    bool invades = move->rank >= 5 && is_unforced(move);
    return is_safe(move) && move->rank != 7 && (invades || (move->holes & square_bit(move->to)));
}

static bool restores_material(const MoveTraits *move) {
    return material_balance(&move->before) < 0;
}

static bool offers_itself(const MoveTraits *move) {
    return is_safe(move) && move->faces_trade;
}

static bool gains_space(const MoveTraits *move) {
    return move->rank >= 4 && move->rank <= 6;
}

static bool trades_like_pieces(const MoveTraits *move) {
    return is_safe(move) && move->captured == move->piece;
}

static int distance_from_centre(int square) {
    return ABS(2 * square_file(square) - 7) + ABS(2 * square_rank(square) - 7);
}

static bool king_steps_up(const MoveTraits *move) {
    return move->rank > square_relative_rank(move->from, move->us) + 1 ||
           distance_from_centre(move->to) < distance_from_centre(move->from);
}

static bool enters_seventh(const MoveTraits *move) {
    return is_safe(move) && square_rank(move->from) != square_rank(move->to);
}

// Staying or trading was an option: nothing cheaper was chasing the piece.
static bool declines_even_trade(const MoveTraits *move) {
    const Position *before = &move->before;
    Bitboard occupied = position_occupied(before);
    Bitboard attackers = position_attackers(before, move->from, move->them, occupied);
    for (Piece piece = PAWN; piece_value(piece) < piece_value(move->piece); piece++)
        if (attackers & before->by_piece[piece])
            return false;
    bool is_mutual = attackers & board_attacks(move->piece, move->us, move->from, occupied);
    return is_safe(move) && (is_mutual || is_unforced(move));
}

static const struct {
    Test fits, is_typical;
    const char *text;
} rules[STS_THEME_COUNT + 1] = {
    [1] = {undermines, hits_structure, "A pawn advances to attack an enemy pawn."},
    [2] = {takes_open_line, line_is_long,
           "A bishop, rook or queen takes a new diagonal or file, or a rook regroups on its first "
           "three ranks, with no trade at stake."},
    [3] =
        {posts_knight, knight_is_secure,
         "A knight goes to the centre, into the enemy half, or to within two jumps of an outpost."},
    [4] =
        {fills_vacant_square, square_is_weak,
         "A queen or rook occupies a square on the fourth rank or beyond, with no trade at stake."},
    [5] = {trades_unlike_minors, is_safe, "A bishop takes a knight, or a knight a bishop."},
    [6] = {chooses_recapture, restores_material,
           "One of several possible captures on a square is chosen, and gains material."},
    [7] = {offers_trade, offers_itself,
           "A quiet move puts a piece where it can be taken, or uncovers one to its equal."},
    [8] = {advances_kingside, gains_space, "The f-, g- or h-pawn advances."},
    [9] = {advances_queenside, gains_space, "The a-, b- or c-pawn advances."},
    [10] = {simplifies, trades_like_pieces,
            "A piece takes one of equal value, and the exchange wins a pawn at most."},
    [11] = {moves_king, king_steps_up, "The king moves, without capturing or castling."},
    [12] = {centralises, is_free_choice,
            "A knight, bishop, rook or queen goes to d4, e4, d5 or e5."},
    [13] = {advances_centre, gains_space, "A pawn advances to d4, e4, d5 or e5."},
    [14] = {reaches_seventh, enters_seventh, "A rook or queen goes to the seventh rank."},
    [15] = {avoids_trade, declines_even_trade,
            "A piece that could be traded for its equal moves out of that trade."},
};

static ThemeSet match(const Position *position, Move move, bool only_typical) {
    MoveTraits traits = move_traits(position, move);
    ThemeSet themes = 0;
    for (int number = 1; number <= STS_THEME_COUNT; number++)
        if (rules[number].fits(&traits) && (!only_typical || rules[number].is_typical(&traits)))
            themes |= theme_bit(number);
    return themes;
}

ThemeSet theme_rules_match(const Position *position, Move move) {
    return match(position, move, false);
}

ThemeSet theme_rules_typical(const Position *position, Move move) {
    return match(position, move, true);
}

const char *theme_rule_text(int number) {
    return rules[number].text;
}
