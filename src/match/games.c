#include "match/games.h"

#include "base/text.h"
#include "job/reader.h"
#include "match/games_csv.h"
#include "match/games_pgn.h"
#include "match/record.h"
#include "match/settings.h"

typedef struct {
    const RunHeader *header;
    GameRowFunc on_game;
    void *data;
} Receiver;

static bool take_record(void *record, void *data, GError **error) {
    const Receiver *receiver = data;
    const RunHeader *header = receiver->header;
    g_autoptr(GameRecord) game = record;
    const PlayedGame *played = game->played;
    if (MAX(game->players[WHITE], game->players[BLACK]) >= header->players->len)
        return refuse(error, ERROR_INPUT, "the game's players are not in the header");
    const PlayerInfo *players[] = {run_header_player(header, game->players[WHITE]),
                                   run_header_player(header, game->players[BLACK])};
    g_autofree char *id = g_strdup_printf("%s-%u", header->created, game->record.task + 1);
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
        .engine_fault = played->failure != OUTCOME_MOVE &&
                        player_is_engine(players[game_position(played->game)->turn]),
    };
    for (Color color = WHITE; color <= BLACK; color++)
        row.is_agent[color] = g_strcmp0(players[color]->settings.llm.mode, "agent") == 0;
    game_row_count_moves(&row);
    return receiver->on_game(&row, receiver->data, error);
}

bool games_read(const char *path, GameRowFunc on_game, void *data, GError **error) {
    if (!run_file_detect(path))
        return (games_pgn_detect(path) ? games_pgn_read : games_csv_read)(path, on_game, data,
                                                                          error);
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    Receiver receiver = {run_reader_header(reader), on_game, data};
    if (!run_header_is(receiver.header, "match"))
        return refuse(error, ERROR_INPUT, "%s holds no games: it is not the run file of a match",
                      path);
    return run_reader_each_in_order(reader, &game_record_format, take_record, &receiver, error);
}
