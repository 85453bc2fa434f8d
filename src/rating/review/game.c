#include "rating/review/game.h"

#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "suite/suite.h"

static ReviewedGame *game_of(const char *white, const char *black, guint number, guint plies) {
    ReviewedGame game = {.number = number,
                         {g_intern_string(white), g_intern_string(black)},
                         .moves = g_array_sized_new(FALSE, FALSE, sizeof(ReviewedMove), plies)};
    return g_memdup2(&game, sizeof game);
}

ReviewedGame *reviewed_game_new(const PlayedGame *played, const char *const names[2],
                                guint number) {
    guint plies = game_plies(played->game);
    ReviewedGame *game = game_of(names[WHITE], names[BLACK], number, plies);
    game->start = *game_position_at(played->game, 0);
    for (guint ply = 0; ply < plies; ply++) {
        ReviewedMove move = {game_move_at(played->game, ply),
                             ply >= played->opening_plies &&
                                 moves_count(game_position_at(played->game, ply)) > 1};
        g_array_append_val(game->moves, move);
    }
    const Position *last = game_position(played->game);
    if (played->ending == ENDING_FORFEIT && !game_ending(played->game) &&
        played->result != result_win_for(last->turn))
        g_array_append_vals(game->moves, &(ReviewedMove){MOVE_NONE, true}, 1);
    return game;
}

void reviewed_game_free(ReviewedGame *game) {
    if (game)
        g_array_unref(game->moves);
    g_free(game);
}

static json_t *move_json(Move move) {
    return json_string(move ? move_coordinates(move).text : "");
}

static json_t *encode(const void *record) {
    const ReviewedGame *game = record;
    json_t *moves = json_array();
    for (guint ply = 0; ply < game->moves->len; ply++) {
        const ReviewedMove *move = reviewed_move(game, ply);
        json_array_append_new(moves, move->counts
                                         ? json_pack("[oiooi]", move_json(move->played),
                                                     move->value, move_json(move->reply),
                                                     move_json(move->best), move->best_value)
                                         : move_json(move->played));
    }
    return json_pack("{si,so,so,ss,so}", "game", game->number, "white",
                     value_text(game->names[WHITE]), "black", value_text(game->names[BLACK]), "fen",
                     fen_format(&game->start).text, "moves", moves);
}

// Plays it on `position`.
static bool read_move(json_t *json, bool is_last, Position *position, ReviewedMove *move,
                      GError **error) {
    const char *played = json_string_value(json), *reply = "", *best = "";
    int value = 0, top = 0;
    if ((!played && json_unpack(json, "[sissi!]", &played, &value, &reply, &best, &top) != 0) ||
        value < 0 || value > top || top > VALUE_MAX)
        return refuse(error, ERROR_INPUT, "a move is not like [played, value, reply, best, value]");
    *move = (ReviewedMove){.counts = json_is_array(json), .value = (gint16)value, (gint16)top};
    if (move->counts && !move_read(position, best, &move->best, error))
        return false;
    if (!*played && is_last)
        return true;
    if (!move_read(position, played, &move->played, error))
        return false;
    *position = position_after(position, move->played);
    return !*reply || move_read(position, reply, &move->reply, error);
}

static void *decode(const json_t *json, G_GNUC_UNUSED const void *context, GError **error) {
    const json_t *moves = json_object_get(json, "moves");
    guint plies = (guint)json_array_size(moves);
    g_autoptr(ReviewedGame) game =
        game_of(field_text(json, "white", "?"), field_text(json, "black", "?"),
                (guint)field_int_within(json, "game", 0, G_MAXINT), plies);
    if (!fen_parse(field_text(json, "fen", ""), &game->start, error))
        return NULL;
    Position position = game->start;
    g_array_set_size(game->moves, plies);
    for (guint ply = 0; ply < plies; ply++)
        if (!read_move(json_array_get(moves, ply), ply + 1 == plies, &position,
                       reviewed_move(game, ply), error))
            return NULL;
    return g_steal_pointer(&game);
}

const RecordFormat reviewed_game_format = {encode, decode, (GDestroyNotify)reviewed_game_free};
