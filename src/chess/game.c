#include "chess/game.h"

#include "chess/moves.h"
#include "chess/notation.h"

typedef struct {
    Move arrived_by;
    Position position;
} Step;

struct Game {
    GArray *steps;
};

Game *game_new(const Position *start) {
    Game *game = g_new(Game, 1);
    game->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Step first = {MOVE_NONE, *start};
    g_array_append_val(game->steps, first);
    return game;
}

Game *game_copy(const Game *game) {
    Game *copy = g_new(Game, 1);
    copy->steps = g_array_copy(game->steps);
    return copy;
}

void game_free(Game *game) {
    if (!game)
        return;
    g_array_unref(game->steps);
    g_free(game);
}

void game_push(Game *game, Move move) {
    Step step = {move, position_after(game_position(game), move)};
    g_array_append_val(game->steps, step);
}

void game_pop(Game *game) {
    if (game_plies(game) > 0)
        g_array_set_size(game->steps, game->steps->len - 1);
}

guint game_plies(const Game *game) {
    return game->steps->len - 1;
}

Move game_move_at(const Game *game, guint ply) {
    return g_array_index(game->steps, Step, ply + 1).arrived_by;
}

const Position *game_position_at(const Game *game, guint ply) {
    return &g_array_index(game->steps, Step, ply).position;
}

const Position *game_position(const Game *game) {
    return game_position_at(game, game_plies(game));
}

bool game_can_mate(const Position *position, Color color) {
    const Bitboard *pieces = position->by_piece;
    Bitboard own = position->by_color[color] & ~pieces[KING];
    Bitboard theirs = position->by_color[color_other(color)] & ~pieces[KING];
    if (!own)
        return false;
    if (own & (pieces[PAWN] | pieces[ROOK] | pieces[QUEEN]))
        return true;
    // A lone minor piece mates only a king hemmed in by its own men, who cannot take or block.
    if (own & pieces[KNIGHT])
        return bitboard_count(own) > 1 || (theirs & ~pieces[QUEEN]);
    bool both_colors = (pieces[BISHOP] & LIGHT_SQUARES) && (pieces[BISHOP] & ~LIGHT_SQUARES);
    return both_colors || (theirs & (pieces[PAWN] | pieces[KNIGHT]));
}

static bool is_third_occurrence(const Game *game) {
    const Position *now = game_position(game);
    guint plies = game_plies(game), reach = MIN(plies, (guint)now->halfmove_clock);
    int earlier = 0;
    for (guint back = 4; back <= reach; back += 2)
        earlier += position_equal(now, game_position_at(game, plies - back));
    return earlier >= 2;
}

Ending game_ending(const Game *game) {
    const Position *position = game_position(game);
    if (!moves_exist(position))
        return position_in_check(position) ? ENDING_CHECKMATE : ENDING_STALEMATE;
    if (!game_can_mate(position, WHITE) && !game_can_mate(position, BLACK))
        return ENDING_DEAD_MATERIAL;
    if (position->halfmove_clock >= 100)
        return ENDING_FIFTY_MOVES;
    return is_third_occurrence(game) ? ENDING_REPETITION : ENDING_UNKNOWN;
}

char *game_movetext(const Game *game) {
    GString *text = g_string_new(NULL);
    for (guint ply = 0; ply < game_plies(game); ply++) {
        const Position *position = game_position_at(game, ply);
        if (ply > 0)
            g_string_append_c(text, ' ');
        if (position->turn == WHITE || ply == 0)
            g_string_append_printf(text, "%d%s ", position->fullmove,
                                   position->turn == WHITE ? "." : "...");
        g_string_append(text, move_san(position, game_move_at(game, ply)).text);
    }
    return g_string_free(text, FALSE);
}
