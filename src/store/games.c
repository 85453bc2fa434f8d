#include "store/games.h"

#include "base/text.h"
#include "chess/pgn_write.h"
#include "store/game_record.h"
#include "store/games_csv.h"
#include "store/run_file.h"

typedef struct {
    const json_t *header;
    GameRowFunc on_game;
    void *data;
} Visit;

void game_row_count_moves(GameRow *row) {
    const PlayedGame *played = row->played;
    guint plies = game_plies(played->game), chosen = plies - played->opening_plies;
    Color first = game_position_at(played->game, played->opening_plies)->turn;
    row->length = plies ? (plies + 1 + (game_position_at(played->game, 0)->turn == BLACK)) / 2 : 0;
    row->moves[first] = (chosen + 1) / 2;
    row->moves[color_other(first)] = chosen / 2;
}

char *game_row_pgn(const GameRow *row, bool with_comments) {
    g_autoptr(json_t) tags = json_object();
    g_autofree char *round = g_strdup_printf("%u", row->number + 1);
    g_autofree char *pair = g_strdup_printf("%" G_GINT64_FORMAT, row->pair + 1);
    field_set_text(tags, "Event", "sts_rating match");
    field_set_text(tags, "Date", row->date);
    field_set_text(tags, "Round", round);
    field_set_text(tags, "White", row->names[WHITE]);
    field_set_text(tags, "Black", row->names[BLACK]);
    field_set_text(tags, "TimeControl", row->time_control);
    field_set_text(tags, "OpeningPair", row->pair == NO_PAIR ? NULL : pair);
    return pgn_format(row->played, tags, with_comments);
}

static const json_t *player_of(const json_t *header, const json_t *record, Color color) {
    gint64 index = field_int(record, color == WHITE ? "white" : "black", -1);
    return json_array_get(json_object_get(header, "players"), (size_t)index);
}

static bool take_record(json_t *record, void *data, GError **error) {
    const Visit *visit = data;
    const json_t *players[] = {player_of(visit->header, record, WHITE),
                               player_of(visit->header, record, BLACK)};
    if (!players[WHITE] || !players[BLACK])
        return refuse(error, ERROR_INPUT, "the game's players are not in the header");
    g_autoptr(PlayedGame) played = game_record_read(record, error);
    if (!played)
        return false;
    guint number = (guint)field_int(record, "task", 0);
    g_autofree char *id =
        g_strdup_printf("%s-%u", field_text(visit->header, "created", "game"), number + 1);
    g_autofree char *white = text_line(field_text(players[WHITE], "name", "?"));
    g_autofree char *black = text_line(field_text(players[BLACK], "name", "?"));
    gint64 pair = field_int(record, "pair", NO_PAIR);
    GameRow row = {
        .number = number,
        .id = id,
        .names = {white, black},
        .pair = CLAMP(pair, NO_PAIR, RUN_MAX_TASKS),
        .played = played,
        .seconds = field_real(record, "time_ms", 0) / 1000,
        .date = field_text(record, "date", NULL),
        .time_control = field_text(json_object_get(visit->header, "plan"), "clock", NULL),
        .engine_fault = played->failure != OUTCOME_MOVE &&
                        run_player_is_engine(players[game_position(played->game)->turn]),
    };
    game_row_count_moves(&row);
    return visit->on_game(&row, visit->data, error);
}

bool games_read(const char *path, GameRowFunc on_game, void *data, GError **error) {
    if (!run_file_detect(path))
        return games_csv_read(path, on_game, data, error);
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    Visit visit = {run_reader_header(reader), on_game, data};
    if (!g_str_equal(field_text(visit.header, "kind", ""), "match"))
        return refuse(error, ERROR_INPUT, "%s holds no games: it is not the run file of a match",
                      path);
    return run_reader_each_in_order(reader, take_record, &visit, error);
}
