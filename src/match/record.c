#include "match/record.h"

#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/pgn/reader.h"
#include "job/answer_json.h"
#include "job/header.h"
#include "match/game_row.h"

void game_record_free(GameRecord *game) {
    played_free(game->played);
    g_free(game->date);
    g_free(game);
}

static json_t *totals_to_json(const PlayedGame *played, Color color) {
    const Effort *totals = &played->sides[color];
    json_t *json = json_object();
    field_set_int(json, "illegal_moves", totals->illegal_tries);
    field_set_int(json, "time_ms", played->time_ms[color]);
    field_set_int(json, "input_tokens", totals->input_tokens);
    field_set_int(json, "output_tokens", totals->output_tokens);
    if (totals->cached_tokens)
        field_set_int(json, "cached_tokens", totals->cached_tokens);
    if (totals->cache_write_tokens)
        field_set_int(json, "cache_write_tokens", totals->cache_write_tokens);
    if (totals->cut_off)
        field_set_int(json, "cut_off", totals->cut_off);
    if (totals->filtered)
        field_set_int(json, "filtered", totals->filtered);
    if (totals->version)
        field_set_text(json, "model", totals->version);
    return json;
}

static void add_moves(json_t *record, const PlayedGame *played) {
    g_autoptr(GString) moves = g_string_new(NULL);
    json_t *scores = json_array(), *depths = json_array(), *times = json_array();
    for (guint ply = 0; ply < game_plies(played->game); ply++) {
        const MoveNote *note = played_note(played, ply);
        g_string_append(moves, ply ? " " : "");
        g_string_append(moves, move_coordinates(game_move_at(played->game, ply)).text);
        json_array_append_new(scores, note->has_score ? json_integer(note->score) : json_null());
        json_array_append_new(depths, json_integer(note->depth));
        json_array_append_new(times, json_integer(note->time_ms));
    }
    field_set_text(record, "moves", moves->str);
    field_set(record, "scores", scores);
    field_set(record, "depths", depths);
    field_set(record, "times_ms", times);
}

static json_t *transcripts_to_json(const GArray *transcripts) {
    json_t *json = json_array();
    for (guint i = 0; i < transcripts->len; i++) {
        const MoveTranscript *move = &g_array_index(transcripts, MoveTranscript, i);
        json_array_append_new(json, json_pack("{si,so}", "ply", move->ply, "turns",
                                              transcript_to_json(move->messages)));
    }
    return json;
}

static json_t *encode(const void *data) {
    const GameRecord *game = data;
    const PlayedGame *played = game->played;
    json_t *record = json_object();
    field_set_text(record, "result", result_text(played->result));
    if (!played->result)
        field_set_flag(record, "unfinished", true);
    field_set_text(record, "ending", ending_name(played->ending));
    if (played->failure != OUTCOME_MOVE)
        field_set_text(record, "failure", outcome_name(played->failure));
    if (played->detail)
        field_set_text(record, "detail", played->detail);
    field_set_text(record, "fen", fen_format(game_position_at(played->game, 0)).text);
    field_set_int(record, "opening_plies", played->opening_plies);
    add_moves(record, played);
    field_set(record, "sides",
              json_pack("[oo]", totals_to_json(played, WHITE), totals_to_json(played, BLACK)));
    if (played->transcripts->len)
        field_set(record, "transcripts", transcripts_to_json(played->transcripts));
    field_set_int(record, "white", game->players[WHITE]);
    field_set_int(record, "black", game->players[BLACK]);
    field_set_int(record, "pair", game->pair);
    field_set_text(record, "date", game->date);
    field_set_int(record, "time_ms", game->time_ms);
    return record;
}

static gint64 within(const json_t *number, gint64 least, gint64 most) {
    gint64 value = json_integer_value(number);
    return CLAMP(value, least, most);
}

static bool read_totals(const json_t *json, PlayedGame *played, Color color, GError **error) {
    Effort *totals = &played->sides[color];
    static const char *const keys[] = {"illegal_moves",
                                       "time_ms",
                                       "input_tokens",
                                       "cached_tokens",
                                       "output_tokens",
                                       "cut_off",
                                       "filtered",
                                       "cache_write_tokens",
                                       NULL};
    gint64 *fields[] = {&totals->illegal_tries, &played->time_ms[color],    &totals->input_tokens,
                        &totals->cached_tokens, &totals->output_tokens,     &totals->cut_off,
                        &totals->filtered,      &totals->cache_write_tokens};
    for (size_t i = 0; keys[i]; i++)
        *fields[i] = field_int_within(json, keys[i], 0, G_MAXUINT);
    totals->version = g_intern_string(field_text(json, "model", NULL));
    return fields_check_counts(json, keys, error);
}

static MoveNote note_from_json(const json_t *record, guint ply) {
    const json_t *score = json_array_get(json_object_get(record, "scores"), ply);
    return (MoveNote){
        json_is_integer(score), (int)within(score, -SCORE_MATE, SCORE_MATE),
        (int)within(json_array_get(json_object_get(record, "depths"), ply), 0, G_MAXINT),
        within(json_array_get(json_object_get(record, "times_ms"), ply), 0, G_MAXUINT)};
}

static bool read_moves(const json_t *record, PlayedGame *played, GError **error) {
    g_auto(GStrv) words = g_strsplit(field_text(record, "moves", ""), " ", PGN_MAX_PLIES + 1);
    for (guint ply = 0; words[ply]; ply++) {
        Move move;
        if (!move_read(game_position(played->game), words[ply], &move, error))
            return false;
        played_push(played, move, note_from_json(record, ply));
    }
    played->opening_plies =
        (guint)field_int_within(record, "opening_plies", 0, game_plies(played->game));
    return field_int(record, "opening_plies", 0) == played->opening_plies ||
           refuse(error, ERROR_INPUT, "\"opening_plies\" does not fit the game's moves");
}

static PlayedGame *read_game(const json_t *record, GError **error) {
    Position start;
    if (!fen_parse(field_text(record, "fen", ""), &start, error))
        return NULL;
    g_autoptr(Game) opening = game_new(&start);
    g_autoptr(PlayedGame) played = played_new(opening);
    if (!read_moves(record, played, error))
        return NULL;
    if (!result_parse(field_text(record, "result", ""), &played->result) ||
        !played->result != field_flag(record, "unfinished"))
        return refuse_null(error, ERROR_INPUT, "the game has no result");
    played->ending = ending_from_name(field_text(record, "ending", ""));
    Outcome failure = outcome_from_name(field_text(record, "failure", ""));
    played->failure = failure == OUTCOME_COUNT ? OUTCOME_MOVE : failure;
    played->detail = g_strdup(field_text(record, "detail", NULL));
    for (Color color = WHITE; color <= BLACK; color++)
        if (!read_totals(json_array_get(json_object_get(record, "sides"), color), played, color,
                         error))
            return NULL;
    if (!played_is_consistent(played))
        return refuse_null(error, ERROR_INPUT,
                           "the result %s and the ending \"%s\" do not fit the game's moves",
                           result_text(played->result), ending_name(played->ending));
    const json_t *transcripts = json_object_get(record, "transcripts");
    for (size_t i = 0; i < json_array_size(transcripts); i++) {
        const json_t *json = json_array_get(transcripts, i);
        MoveTranscript move = {(guint)field_int_within(json, "ply", 0, PGN_MAX_PLIES),
                               transcript_from_json(json_object_get(json, "turns"))};
        g_array_append_val(played->transcripts, move);
    }
    return g_steal_pointer(&played);
}

static guint player_index(const json_t *record, const char *color) {
    return (guint)MIN((guint64)field_int(record, color, -1), G_MAXUINT);
}

static void *decode(const json_t *record, G_GNUC_UNUSED const void *context, GError **error) {
    if (!fields_check_counts(record, (const char *[]){"opening_plies", "pair", "time_ms", NULL},
                             error))
        return NULL;
    if (player_index(record, "white") == player_index(record, "black"))
        return refuse_null(error, ERROR_INPUT, "the game lacks two different players");
    PlayedGame *played = read_game(record, error);
    if (!played)
        return NULL;
    gint64 pair = field_int(record, "pair", NO_PAIR);
    GameRecord game = {.played = played,
                       .players = {player_index(record, "white"), player_index(record, "black")},
                       .pair = CLAMP(pair, NO_PAIR, RUN_MAX_TASKS),
                       .date = g_strdup(field_text(record, "date", NULL)),
                       .time_ms = field_int(record, "time_ms", 0)};
    return g_memdup2(&game, sizeof game);
}

const RecordFormat game_record_format = {encode, decode, (GDestroyNotify)game_record_free};
