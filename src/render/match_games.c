// A match game by game.
#include "render/match.h"

#include "match/games.h"
#include "match/games_csv.h"

typedef struct {
    FILE *stream;
    void (*write)(FILE *stream, const GameRow *row);
    guint games_left; // those of the summary: none that ended after an SPRT's verdict
} Export;

static bool export_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Export *export = data;
    if (export->games_left > 0) {
        export->games_left--;
        export->write(export->stream, row);
    }
    return true;
}

static void write_pgn(FILE *stream, const GameRow *row) {
    g_autofree char *pgn = game_row_pgn(row, true);
    fputs(pgn, stream);
}

bool match_write_pgn(FILE *stream, const void *data, GError **error) {
    const MatchSummary *summary = data;
    return games_read(summary->path, export_game, &(Export){stream, write_pgn, summary->games},
                      error);
}

bool match_write_csv(FILE *stream, const void *data, GError **error) {
    const MatchSummary *summary = data;
    games_csv_write_header(stream);
    return games_read(summary->path, export_game,
                      &(Export){stream, games_csv_write_row, summary->games}, error);
}
