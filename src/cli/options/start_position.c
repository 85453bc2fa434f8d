#include "cli/options/start_position.h"

#include "chess/fen.h"
#include "chess/pgn/reader.h"

const Option start_options[] = {
    {"fen", SHARED_FIELD(fen), "FEN", "the position to start from [the initial one]",
     .heading = "The start"},
    {"game", SHARED_FIELD(game), "FILE", "start where the last game of this PGN file ends",
     .file = FILE_READ},
    {"moves", SHARED_FIELD(moves), "MOVES", "moves played since, like \"e4 e5\" or \"1. e4 e5\""},
    {0},
};

static Game *last_game_of(const char *path, GError **error) {
    g_autoptr(PgnReader) reader =
        pgn_reader_new(text_file_open(path, error), PGN_FOR_LAST_POSITION);
    if (!reader)
        return NULL;
    g_autoptr(Game) last = NULL;
    g_autoptr(GError) fault = NULL;
    for (PgnStatus status = PGN_GAME; status != PGN_FAILED;) {
        const PgnGame *game;
        GError *cause = NULL;
        if ((status = pgn_reader_next(reader, &game, &cause)) == PGN_END)
            break;
        g_clear_error(&fault);
        fault = cause;
        game_free(last);
        last = status == PGN_GAME ? game_copy(game->game) : NULL;
    }
    if (fault)
        g_propagate_error(error, g_steal_pointer(&fault));
    else if (!last)
        error_set(error, ERROR_INPUT, "%s has no PGN game", path);
    return g_steal_pointer(&last);
}

static Game *game_before_moves(const Arguments *arguments, GError **error) {
    const char *fen = arguments->fen, *path = arguments->game;
    if (fen && path)
        return refuse_null(error, ERROR_INPUT, "give --fen or --game, not both");
    if (path)
        return last_game_of(path, error);
    Position start = position_initial();
    if (fen && !g_str_equal(fen, "startpos") && !fen_parse(fen, &start, error)) {
        g_prefix_error(error, "--fen: ");
        return NULL;
    }
    return game_new(&start);
}

Game *start_game(const Arguments *arguments, GError **error) {
    g_autoptr(Game) game = game_before_moves(arguments, error);
    if (!game)
        return NULL;
    if (arguments->moves && !pgn_play_moves(game, arguments->moves, error)) {
        g_prefix_error(error, "--moves: ");
        return NULL;
    }
    return g_steal_pointer(&game);
}
