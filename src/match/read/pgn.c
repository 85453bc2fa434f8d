#include "match/read/pgn.h"

#include "base/text.h"
#include "chess/pgn/reader.h"
#include "match/read/pgn_pairs.h"

#include <string.h>

enum { SAMPLE_LINES = 20, LISTED_SKIPS = 5 };

typedef struct {
    const char *path;
    GameRowFunc on_game;
    void *data;
    const PgnPairs *pairs; // NULL for a first look, which is silent
    bool takes_any;
    guint games, skipped;
} Reader;

// A games CSV has tags too, in its transcripts, but names its columns first.
bool games_pgn_detect(const char *path, bool in_doubt) {
    bool can_look = g_file_test(path, G_FILE_TEST_IS_REGULAR); // a look would use up a pipe
    g_autoptr(TextFile) file = can_look ? text_file_open(path, NULL) : NULL;
    g_auto(GStrv) lines = file ? text_file_peek(file, SAMPLE_LINES) : NULL;
    for (char **line = lines; line && *line; line++) {
        g_autofree char *lower = g_ascii_strdown(*line, -1);
        if (*lower == '[')
            return true;
        if (strstr(lower, "player_one") || strstr(lower, "transcript"))
            return false;
    }
    return in_doubt;
}

// The values of the PGN standard, and the further ones of tournament managers.
static Ending ending_of_termination(const char *termination) {
    static const struct {
        const char *termination;
        Ending ending;
    } known[] = {{"time forfeit", ENDING_TIME},    {"adjudication", ENDING_ADJUDICATION},
                 {"illegal move", ENDING_FORFEIT}, {"rules infraction", ENDING_FORFEIT},
                 {"abandoned", ENDING_CRASH},      {"stalled connection", ENDING_TIMEOUT}};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_ascii_strcasecmp(termination, known[i].termination) == 0)
            return known[i].ending;
    return ENDING_UNKNOWN;
}

static void skip(Reader *reader, const char *why) {
    if (reader->pairs && reader->skipped++ < LISTED_SKIPS)
        g_warning("%s; the game is left out", why);
}

static char *name_of(const PgnGame *game, const char *tag) {
    char *name = text_excerpt(pgn_tag(game->tags, tag, "?"), 240);
    return g_strstrip(name);
}

static bool take_game(Reader *reader, const PgnGame *game, GError **error) {
    g_autofree char *white = name_of(game, "white"), *black = name_of(game, "black");
    if (!reader->takes_any && (!game->result || g_str_equal(white, black))) {
        g_autofree char *why =
            g_strdup_printf("%s:%u: %s", reader->path, game->line,
                            game->result ? "White and Black have one name" : "there is no result");
        skip(reader, why);
        return true;
    }
    g_autoptr(PlayedGame) played = game_row_played(game->game, game->tags, game->result);
    if (reader->takes_any)
        played->opening_plies = MAX(played->opening_plies, game->book_plies);
    if (game->is_forfeit)
        played->ending = ENDING_FORFEIT;
    if (!played->ending)
        played->ending = ending_of_termination(pgn_tag(game->tags, "termination", ""));
    // Lichess writes that for cheating, and no move was tried.
    if (reader->takes_any && !game->is_forfeit && !pgn_tag(game->tags, "ending", NULL) &&
        g_ascii_strcasecmp(pgn_tag(game->tags, "termination", ""), "rules infraction") == 0)
        played->ending = ENDING_UNKNOWN;
    Effort *loser = &played->sides[game->result == RESULT_WHITE_WINS ? BLACK : WHITE];
    if (played->ending == ENDING_FORFEIT && game->result != RESULT_DRAW && !loser->cut_off &&
        !loser->filtered)
        loser->illegal_tries = MAX(loser->illegal_tries, 1);
    g_autofree char *id = g_strdup_printf("%u", reader->games + 1);
    GameRow row = {.number = reader->games++, .id = id, .names = {white, black}, .played = played};
    row.number += reader->takes_any ? reader->skipped : 0; // the user looks it up in the file
    game_row_read_tags(&row, game->tags);
    row.is_pair_guessed = row.pair == NO_PAIR;
    if (row.is_pair_guessed && reader->pairs)
        row.pair = pgn_pairs_find(reader->pairs, row.number);
    game_row_count_moves(&row);
    return reader->on_game(&row, reader->data, error);
}

static bool read_all(Reader *reader, GError **error) {
    TextFile *file = text_file_open(reader->path, error);
    if (!file)
        return false;
    file->warnings = reader->pairs ? 0 : G_MAXUINT;
    g_autoptr(PgnReader) pgn = pgn_reader_new(file, PGN_FOR_RESULT);
    for (PgnStatus status = PGN_GAME; status != PGN_END;) {
        const PgnGame *game;
        g_autoptr(GError) fault = NULL;
        status = pgn_reader_next(pgn, &game, &fault);
        if (status == PGN_FAILED)
            return refuse(error, ERROR_INPUT, "%s", fault->message);
        if (status == PGN_BAD_GAME)
            skip(reader, fault->message);
        if (status == PGN_GAME && !take_game(reader, game, error))
            return false;
    }
    return true;
}

bool games_pgn_scan(const char *path, GameRowFunc on_game, void *data, GError **error) {
    return read_all(&(Reader){path, on_game, data}, error);
}

bool games_pgn_read(const char *path, bool takes_any, GameRowFunc on_game, void *data,
                    GError **error) {
    g_autoptr(PgnPairs) pairs = pgn_pairs_new();
    if (!takes_any && !games_pgn_scan(path, pgn_pairs_add, pairs, error))
        return false;
    pgn_pairs_settle(pairs);
    Reader reader = {path, on_game, data, pairs, takes_any};
    if (!read_all(&reader, error))
        return false;
    if (reader.skipped > LISTED_SKIPS)
        g_warning("%s: %u games were left out", path, reader.skipped);
    return reader.games ||
           refuse(error, ERROR_INPUT, "%s has no %s", path,
                  takes_any ? "readable game" : "finished game between two named players");
}
