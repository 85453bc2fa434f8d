#include "match/game_row.h"

#include "chess/pgn_write.h"

void game_row_count_moves(GameRow *row) {
    const PlayedGame *played = row->played;
    guint plies = game_plies(played->game), chosen = plies - played->opening_plies;
    Color first = game_position_at(played->game, played->opening_plies)->turn;
    row->length = plies ? (plies + 1 + (game_position_at(played->game, 0)->turn == BLACK)) / 2 : 0;
    row->moves[first] = (chosen + 1) / 2;
    row->moves[color_other(first)] = chosen / 2;
}

char *game_row_pgn(const GameRow *row, bool with_comments) {
    g_autofree char *round = g_strdup_printf("%u", row->number + 1);
    g_autofree char *pair = g_strdup_printf("%" G_GINT64_FORMAT, row->pair + 1);
    PgnTags tags = {"sts_rating match",
                    row->date,
                    round,
                    row->names[WHITE],
                    row->names[BLACK],
                    {row->clocks[WHITE], row->clocks[BLACK]},
                    row->pair == NO_PAIR ? NULL : pair};
    return pgn_format(row->played, &tags, with_comments);
}
