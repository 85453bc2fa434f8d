#include "author/mine/criteria.h"

#include "chess/exchange.h"

enum {
    MAX_IMBALANCE = 2, // pawns
    MIN_MEN = 12,      // with fewer, calculation decides
    MAX_QUIET_PLIES = 40,
    MAX_SPAN = 1900, // centipawns; over more, a lead of 10 rounds to nothing in 100 points
    PLAN_PLIES = 3,  // a gain within the move, the reply and the next move is plain
};

// What the opponent has just taken on the square of `move`, in pawns; 0 if nothing.
static int value_just_taken(const Game *game, guint ply, Move move) {
    if (ply == 0 || move_to(game_move_at(game, ply - 1)) != move_to(move))
        return 0;
    return piece_value(
        position_captured(game_position_at(game, ply - 1), game_move_at(game, ply - 1)));
}

ThemeSet criteria_move_themes(const Game *game, guint ply, Move move) {
    const Position *position = game_position_at(game, ply);
    ThemeSet themes = theme_rules_typical(position, move);
    int taken = value_just_taken(game, ply, move);
    if (taken == 0)
        return themes & ~theme_bit(THEME_RECAPTURE);
    bool is_even = taken == piece_value(position_captured(position, move));
    return is_even ? themes & theme_bit(THEME_RECAPTURE) : 0;
}

// The squares on which the side to move wins more than a pawn by capturing.
static Bitboard loose_pieces(const Position *position) {
    MoveList list;
    moves_generate(position, &list);
    Bitboard loose = 0;
    for (int i = 0; i < list.count; i++)
        if (position_captured(position, list.moves[i]) > PAWN &&
            exchange_gain(position, list.moves[i]) > 1)
            loose |= square_bit(move_to(list.moves[i]));
    return loose;
}

bool criteria_list_moves(const Position *position, int min_moves, int max_quiet_plies,
                         MoveList *list) {
    moves_generate(position, list);
    return list->count >= min_moves && !position_in_check(position) &&
           position->halfmove_clock <= max_quiet_plies;
}

ThemeSet criteria_position_themes(const Game *game, guint ply) {
    const Position *position = game_position_at(game, ply);
    MoveList list;
    if (!criteria_list_moves(position, MINE_LINES, MAX_QUIET_PLIES, &list) ||
        bitboard_count(position_occupied(position)) < MIN_MEN)
        return 0;
    Position passed = position_after_pass(position);
    Bitboard loose = loose_pieces(position) | loose_pieces(&passed);
    ThemeSet themes = 0;
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];
        int balance = material_balance(position) + value_just_taken(game, ply, move);
        if (!(loose & ~square_bit(move_from(move)) & ~square_bit(move_to(move))) &&
            ABS(balance) <= MAX_IMBALANCE)
            themes |= criteria_move_themes(game, ply, move);
    }
    return themes;
}

// What the line wins in its first plies and the captures that follow them, in pawns.
static int material_gain(const Position *start, const Line *line) {
    Position now = *start;
    int gain = 0;
    for (int ply = 0; ply < line->length; ply++) {
        int taken = piece_value(position_captured(&now, line->pv[ply]));
        if (ply >= PLAN_PLIES && taken == 0 && !position_in_check(&now))
            break;
        if (ply == line->length - 1 && taken > 0)
            taken = exchange_gain(&now, line->pv[ply]);
        gain += ply % 2 == 0 ? taken : -taken;
        now = position_after(&now, line->pv[ply]);
    }
    return gain;
}

Verdict criteria_judge(const Position *position, const Answer *answer, Move move, ThemeSet themes,
                       const Criteria *criteria) {
    if (trusted_line_count(answer) < 2)
        return VERDICT_NO_LINES;
    const Line *best = answer_line(answer, 0);
    int gap = best->score - answer_line(answer, 1)->score;
    if (ABS(best->score) > criteria->max_score)
        return VERDICT_DECIDED;
    if (best->pv[0] != move)
        return VERDICT_MOVE_CHANGED;
    if (gap < criteria->min_gap)
        return VERDICT_SMALL_GAP;
    int gain = material_gain(position, best);
    if (themes & theme_bit(THEME_RECAPTURE))
        gain -= piece_value(position_captured(position, move));
    return gap > criteria->max_gap || gain > criteria->max_gain ? VERDICT_TACTICAL : VERDICT_KEPT;
}

bool criteria_is_flat(const Answer *answer) {
    const Line *worst = answer_line(answer, trusted_line_count(answer) - 1);
    return answer_line(answer, 0)->score - worst->score > MAX_SPAN;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[VERDICT_COUNT] = {"kept",         "no_lines",  "decided",
                                                     "move_changed", "small_gap", "tactical"};
    return names[verdict];
}
