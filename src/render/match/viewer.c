// A match's games as the viewer on its page needs them, within a size that can still be mailed.
#include "render/match/match.h"

#include "chess/diagram/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/pgn/writer.h"
#include "render/page/page.h"

enum {
    MOST_GAMES = 1000,
    MOST_BYTES = 8 << 20,
    SHARED_CHARACTERS = 5 << 20, // of the models' messages, divided evenly among the games
    SHORTEST_MESSAGE = 300,
    LONGEST_MESSAGE = 20000,
};

typedef struct {
    json_t *games;
    guint faults; // the games with an engine's fault so far
    gsize bytes;
    glong characters_a_game;
} Viewer;

// "Nf3,g1f3,g1.f3N,+0.31/12 0.105s": the third field has each changed square and what is now on it.
static void append_ply(GString *text, const PlayedGame *played, guint ply) {
    const Position *before = game_position_at(played->game, ply),
                   *after = game_position_at(played->game, ply + 1);
    Move move = game_move_at(played->game, ply);
    g_string_append_printf(text, "%s%s,%s,", ply ? ";" : "", move_san(before, move).text,
                           move_coordinates(move).text);
    for (int square = 0; square < NO_SQUARE; square++)
        if (diagram_letter(before, square) != diagram_letter(after, square))
            g_string_append_printf(text, "%c%d%c", 'a' + square % 8, 1 + square / 8,
                                   diagram_letter(after, square));
    const MoveNote *note = played_note(played, ply);
    g_autofree char *comment = note->has_score || note->time_ms ? pgn_move_comment(note) : NULL;
    g_string_append_printf(text, ",%s", comment ? comment : "");
}

// It is the middle that gives way, because a reply ends with its answer.
static char *shortened(const char *message, glong most) {
    glong length = g_utf8_strlen(message, -1), head = most / 3, tail = most - head;
    if (length <= most + SHORTEST_MESSAGE / 3)
        return g_strdup(message);
    return g_strdup_printf("%.*s\n[… %ld characters left out …]\n%s",
                           (int)(g_utf8_offset_to_pointer(message, head) - message), message,
                           length - most, g_utf8_offset_to_pointer(message, length - tail));
}

static bool is_reply(const Message *message) {
    return g_str_equal(message->role, "assistant") || g_str_equal(message->role, "submit_answer");
}

static bool is_prompt(const Message *message) {
    return g_str_equal(message->role, "system") || g_str_equal(message->role, "user");
}

// Direct mode asks again only after a refusal, while an agent's last reply alone is judged.
static json_t *said_json(const GameRow *row, const MoveTranscript *move, glong most) {
    const PlayedGame *played = row->played;
    Color side = game_position_at(played->game, move->ply)->turn;
    bool is_refused = move->ply == game_plies(played->game) && played->failure != OUTCOME_MOVE;
    guint first = 0; // the board stands for the prompt that asked for the move
    while (first < move->messages->len && is_prompt(move->messages->pdata[first]))
        first++;
    json_t *said = json_array();
    for (guint i = move->messages->len; i-- > first;) {
        const Message *message = move->messages->pdata[i];
        g_autofree char *text = shortened(message->text, most);
        json_t *json =
            json_pack("{so,so}", "role", value_text(message->role), "text", value_text(text));
        if (is_reply(message) && is_refused)
            field_set_flag(json, "refused", true);
        if (is_reply(message))
            is_refused = !row->is_agent[side];
        json_array_insert_new(said, 0, json);
    }
    return said;
}

// By ply. A failed try at the end has the ply after the last.
static json_t *transcripts_json(const Viewer *viewer, const GameRow *row) {
    const GArray *moves = row->played->transcripts;
    glong messages = 0;
    for (guint i = 0; i < moves->len; i++)
        messages += MAX(g_array_index(moves, MoveTranscript, i).messages->len, 2) - 1;
    json_t *json = json_object();
    for (guint i = 0; i < moves->len; i++) {
        const MoveTranscript *move = &g_array_index(moves, MoveTranscript, i);
        glong most = CLAMP(viewer->characters_a_game / messages, SHORTEST_MESSAGE, LONGEST_MESSAGE);
        g_autofree char *key = g_strdup_printf("%u", move->ply);
        if (move->ply <= game_plies(row->played->game))
            field_set(json, key, said_json(row, move, most));
    }
    return json;
}

static json_t *game_json(const Viewer *viewer, const GameRow *row) {
    const PlayedGame *played = row->played;
    g_autoptr(GString) plies = g_string_new(NULL);
    for (guint ply = 0; ply < game_plies(played->game); ply++)
        append_ply(plies, played, ply);
    g_autofree char *ending = played_describe(played);
    json_t *json = json_object();
    field_set_int(json, "number", row->number + 1);
    field_set_text(json, "white", row->names[WHITE]);
    field_set_text(json, "black", row->names[BLACK]);
    field_set_text(json, "result", result_text(played->result));
    field_set_text(json, "ending", ending);
    field_set_int(json, "length", row->length);
    field_set_int(json, "illegal_moves",
                  played->sides[WHITE].illegal_tries + played->sides[BLACK].illegal_tries);
    field_set_text(json, "fen", fen_format(game_position_at(played->game, 0)).text);
    field_set_int(json, "opening_plies", played->opening_plies);
    field_set_text(json, "plies", plies->str);
    field_set(json, "said", transcripts_json(viewer, row));
    return json;
}

// The first games that fit, and those whose faults the page lists.
static bool add_game(const GameRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Viewer *viewer = data;
    bool is_listed = row->engine_fault && viewer->faults++ < MATCH_LISTED_FAULTS;
    if (is_listed || (json_array_size(viewer->games) < MOST_GAMES && viewer->bytes < MOST_BYTES)) {
        json_t *game = game_json(viewer, row);
        viewer->bytes += page_bytes_of(game);
        json_array_append_new(viewer->games, game);
    }
    return true;
}

json_t *match_page_json(const MatchSummary *summary, GError **error) {
    g_autoptr(json_t) games = json_array();
    Viewer viewer = {games,
                     .characters_a_game = SHARED_CHARACTERS / CLAMP(summary->games, 1, MOST_GAMES)};
    if (!match_summary_each_game(summary, add_game, &viewer, error))
        return NULL;
    json_t *json = match_to_json(summary);
    field_set(json, "viewed", g_steal_pointer(&games));
    return json;
}
