// A match game by game.
#include "render/match.h"

#include "match/games_csv.h"

static bool write_pgn(const GameRow *row, void *stream, G_GNUC_UNUSED GError **error) {
    g_autofree char *pgn = game_row_pgn(row, true);
    fputs(pgn, stream);
    return true;
}

static bool write_csv(const GameRow *row, void *stream, G_GNUC_UNUSED GError **error) {
    games_csv_write_row(stream, row);
    return true;
}

bool match_write_pgn(FILE *stream, const void *summary, GError **error) {
    return match_summary_each_game(summary, write_pgn, stream, error);
}

bool match_write_csv(FILE *stream, const void *summary, GError **error) {
    games_csv_write_header(stream);
    return match_summary_each_game(summary, write_csv, stream, error);
}
