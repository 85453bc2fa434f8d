#include "match/read/games.h"

#include "base/text.h"
#include "job/reader.h"
#include "match/read/csv.h"
#include "match/read/pgn.h"
#include "match/read/roster.h"
#include "match/seen_games.h"
#include "match/settings.h"

typedef struct {
    const char *const *paths;
    guint file;
    const Roster *roster;
    SeenGames *seen;
    GameRowFunc on_game;
    void *data;
    bool takes_any;
} Stream;

bool games_take_record(const RunHeader *header, const GameRecord *game, GameRowFunc on_game,
                       void *data, GError **error) {
    const PlayedGame *played = game->played;
    if (MAX(game->players[WHITE], game->players[BLACK]) >= header->players->len)
        return refuse(error, ERROR_INPUT, "the game's players are not in the header");
    const PlayerInfo *players[] = {run_header_player(header, game->players[WHITE]),
                                   run_header_player(header, game->players[BLACK])};
    g_autofree char *id = g_strdup_printf("%s-%u", header->created, game->record.task + 1);
    g_autofree char *round = g_strdup_printf("%u", game->record.task + 1);
    StoredMatch match = match_stored_in(header);
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, match.seed);
    Color last = game_position(played->game)->turn;
    g_autofree char *white = text_line(players[WHITE]->name),
                    *black = text_line(players[BLACK]->name);
    GameRow row = {
        .number = game->record.task,
        .id = id,
        .names = {white, black},
        .pair = game->pair,
        .played = played,
        .seconds = (double)game->time_ms / 1000,
        .date = game->date,
        .clocks = {match_clock_of(header, game->players[WHITE]),
                   match_clock_of(header, game->players[BLACK])},
        .engine_fault = played->failure != OUTCOME_MOVE && player_is_engine(players[last]),
        .round = round,
        .first = game->players[WHITE] < game->players[BLACK] ? WHITE : BLACK,
        .seed = players[WHITE]->kind == PLAYER_RANDOM || players[BLACK]->kind == PLAYER_RANDOM
                    ? seed
                    : NULL,
    };
    if (!played->result || (match.is_ladder && row.engine_fault && game->players[last] > 0))
        row.evidence = GAME_VOID;
    for (Color color = WHITE; color <= BLACK; color++)
        row.is_agent[color] = g_strcmp0(players[color]->settings.llm.mode, "agent") == 0;
    game_row_count_moves(&row);
    return on_game(&row, data, error);
}

static bool take_row(const GameRow *read, void *data, GError **error) {
    const Stream *stream = data;
    GameRow row = *read;
    for (Color color = WHITE; !roster_header(stream->roster, stream->file) && color <= BLACK;
         color++) {
        row.names[color] = roster_name(stream->roster, read->names[color]);
        if (!row.names[color])
            return refuse(error, ERROR_INPUT,
                          "the run files have different players called %s, and %s does not tell "
                          "which of them it means; report it apart",
                          read->names[color], stream->paths[stream->file]);
    }
    // An accent may be a sign of its own, or part of its letter.
    g_autofree char *white = g_utf8_normalize(row.names[WHITE], -1, G_NORMALIZE_NFC);
    g_autofree char *black = g_utf8_normalize(row.names[BLACK], -1, G_NORMALIZE_NFC);
    row.names[WHITE] = white;
    row.names[BLACK] = black;
    row.file = stream->file;
    seen_games_judge(stream->seen, &row);
    return stream->on_game(&row, stream->data, error);
}

static bool take_record(void *record, void *data, GError **error) {
    const Stream *stream = data;
    g_autoptr(GameRecord) game = record;
    return games_take_record(roster_header(stream->roster, stream->file), game, take_row, data,
                             error);
}

static bool read_file(Stream *stream, GError **error) {
    const char *path = stream->paths[stream->file];
    if (!run_file_detect(path))
        return games_pgn_detect(path, stream->takes_any)
                   ? games_pgn_read(path, stream->takes_any, take_row, stream, error)
                   : games_csv_read(path, take_row, stream, error);
    const RunHeader *header = roster_header(stream->roster, stream->file);
    g_autoptr(RunReader) reader = run_part_open(path, header ? header->part : PART_MAIN, error);
    if (reader && (!header || !run_header_is(header, "match")))
        return refuse(error, ERROR_INPUT, "%s holds no games: it is not the run file of a match",
                      path);
    return reader &&
           run_reader_each_in_order(reader, &game_record_format, take_record, stream, error);
}

static bool read_files(const char *const *paths, bool takes_any, GameRowFunc on_game, void *data,
                       GError **error) {
    g_autoptr(Roster) roster = roster_new(paths);
    g_autoptr(SeenGames) seen = seen_games_new(paths);
    for (Stream stream = {paths, 0, roster, seen, on_game, data, takes_any}; paths[stream.file];
         stream.file++)
        if (!read_file(&stream, error))
            return false;
    return true;
}

bool games_read(const char *const *paths, GameRowFunc on_game, void *data, GError **error) {
    return read_files(paths, false, on_game, data, error);
}

bool games_read_all(const char *const *paths, GameRowFunc on_game, void *data, GError **error) {
    return read_files(paths, true, on_game, data, error);
}
