// The rules of the themes that STS lacks.
#include "suite/themes/rules.h"

#include "chess/exchange.h"
#include "chess/pawns.h"
#include "suite/themes/move_traits.h"

enum { ENDGAME_MATERIAL = 9 };

// Neither side has more than a queen's worth of pieces.
static bool is_endgame(const MoveTraits *move) {
    return non_pawn_material(&move->before, WHITE) <= ENDGAME_MATERIAL &&
           non_pawn_material(&move->before, BLACK) <= ENDGAME_MATERIAL;
}

// How many men of `color`, its king aside, bear on the squares next to the king of `owner`.
static int men_near_king(const Position *position, Color color, Color owner) {
    Bitboard men = 0;
    for (Bitboard ring = board_attacks(KING, owner, position_king(position, owner), 0); ring;)
        men |=
            position_attackers(position, bitboard_pop(&ring), color, position_occupied(position));
    return bitboard_count(men & ~position->by_piece[KING]);
}

static bool is_under_attack(const Position *position, Color owner) {
    Color enemy = color_other(owner);
    return position_pieces(position, enemy, QUEEN) && men_near_king(position, enemy, owner) >= 2;
}

// A side with a queen brings a second or further man to bear on the squares next to the enemy king.
static bool attacks_king(const MoveTraits *move) {
    return !is_endgame(move) && is_under_attack(&move->after, move->them) &&
           men_near_king(&move->after, move->us, move->them) >
               men_near_king(&move->before, move->us, move->them);
}

// Against such an attack, the move leaves fewer attackers or more defenders on those squares.
static bool defends_king(const MoveTraits *move) {
    const Position *before = &move->before, *after = &move->after;
    return !is_endgame(move) && is_under_attack(before, move->us) &&
           (men_near_king(after, move->them, move->us) <
                men_near_king(before, move->them, move->us) ||
            men_near_king(after, move->us, move->us) > men_near_king(before, move->us, move->us));
}

// A pawn moves and is then passed, or a piece blockades an enemy passed pawn.
static bool plays_passed_pawn(const MoveTraits *move) {
    if (move->piece == PAWN)
        return pawns_passed(&move->after, move->us) & square_bit(move->to);
    return move->is_quiet &&
           (pawns_passed(&move->after, move->them) & squares_ahead(square_bit(move->to), move->us));
}

static bool forks(const MoveTraits *move) {
    const Position *after = &move->after;
    int targets = 0;
    for (Bitboard pieces = move->reach & position_non_pawns(after, move->them); pieces;) {
        int square = bitboard_pop(&pieces);
        targets += piece_value(position_piece_at(after, square)) > piece_value(move->piece) ||
                   !position_attackers(after, square, move->them, position_occupied(after));
    }
    return targets >= 2;
}

// The move sacrifices material, gives check or forks two pieces.
static bool is_tactic(const MoveTraits *move) {
    return exchange_gain(&move->before, move->move) < 0 || position_in_check(&move->after) ||
           forks(move);
}

ThemeSet extra_themes_match(const Position *position, Move move) {
    static bool (*const rules[THEME_COUNT + 1])(const MoveTraits *) = {
        [THEME_ENDGAME] = is_endgame,        [THEME_KING_ATTACK] = attacks_king,
        [THEME_KING_DEFENCE] = defends_king, [THEME_PASSED_PAWN] = plays_passed_pawn,
        [THEME_TACTIC] = is_tactic,
    };
    MoveTraits traits = move_traits(position, move);
    ThemeSet themes = 0;
    for (int number = THEME_ENDGAME; number <= THEME_COUNT; number++)
        if (rules[number](&traits))
            themes |= theme_bit(number);
    return themes;
}
