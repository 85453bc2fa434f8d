// Searches over the Universal Chess Interface.
#include "player/engine/uci_info.h"
#include "player/engine/uci_setup.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"

// Engines that ignore "movestogo" mostly spend a twentieth to a fortieth of their clock on a move.
enum { CLOCK_SHARES = 30 };
enum { NAP_PERCENT = 60, SHORTEST_NAP_US = 200, LONGEST_NAP_US = 900 };

static void synchronize(Engine *engine) {
    channel_say_text(engine->channel, "isready");
    for (const char *line; (line = channel_read(engine->channel));)
        if (g_str_equal(line, "readyok"))
            return;
}

static void expect_game(Engine *engine) {
    channel_allow(engine->channel, G_USEC_PER_SEC);
    channel_say_text(engine->channel, "ucinewgame");
    channel_send(engine->channel);
    engine->is_cleared = true;
}

static void set_position(Engine *engine, const Request *request) {
    Channel *channel = engine->channel;
    const EngineOption *multipv = NULL;
    if (request->limit.multipv != engine->multipv)
        multipv = declaration_find(engine->program->declared, "MultiPV");
    engine->multipv = request->limit.multipv;
    if (multipv)
        channel_say(channel, "setoption name %s value %d", multipv->name, MAX(1, engine->multipv));
    bool has_changed = uci_drop_overhead(engine) || multipv;
    if (request->new_game && !engine->is_cleared)
        channel_say_text(channel, "ucinewgame");
    engine->is_cleared = false;
    if (request->new_game || has_changed)
        synchronize(engine);

    // Moves before the last capture or pawn move cannot matter, and a long game would overflow
    // some engines' input buffers.
    const Game *game = request->game;
    guint plies = game_plies(game);
    guint first = plies - MIN(plies, (guint)game_position(game)->halfmove_clock);
    g_autoptr(GString) command = g_string_append(g_string_sized_new(256), "position fen ");
    g_string_append(command, fen_format(game_position_at(game, first)).text);
    for (guint ply = first; ply < plies; ply++)
        g_string_append(g_string_append(command, ply == first ? " moves " : " "),
                        move_coordinates(game_move_at(game, ply)).text);
    channel_say_text(channel, command->str);
}

static char *add_term(char *out, const char *name, gint64 value) {
    return value > 0 ? text_write_number(g_stpcpy(out, name), value) : out;
}

static void say_go(Channel *channel, const Limit *limit) {
    char command[256] = "go", *out = command + strlen("go");
    out = add_term(out, " wtime ", limit->clock_ms[WHITE]);
    out = add_term(out, " btime ", limit->clock_ms[BLACK]);
    out = add_term(out, " winc ", limit->increment_ms[WHITE]);
    out = add_term(out, " binc ", limit->increment_ms[BLACK]);
    out = add_term(out, " movestogo ", limit->moves_to_go);
    out = add_term(out, " depth ", limit->depth);
    out = add_term(out, " nodes ", limit->nodes);
    add_term(out, " movetime ", limit->movetime_ms);
    channel_say_text(channel, command);
}

// Each line would wake this thread, and most come early in a search. In a game at fixed nodes
// nothing waits for them, and a search takes about as long as the last one.
static void let_lines_gather(Engine *engine, const Request *request) {
    if (!request->in_game || !request->limit.nodes || limit_is_timed(&request->limit))
        return;
    channel_send(engine->channel);
    gint64 quiet_us = MIN(engine->last_search_us * NAP_PERCENT / 100, LONGEST_NAP_US);
    // Where every core is busy, the engine may have taken this thread's, and be done already.
    gint64 nap_us = engine->search_started + quiet_us - g_get_monotonic_time();
    if (nap_us >= SHORTEST_NAP_US)
        process_nap(nap_us);
}

static Limit without_movetime(Limit limit, Color side) {
    if (limit.movetime_ms && !limit.clock_ms[side]) {
        limit.clock_ms[WHITE] = limit.clock_ms[BLACK] =
            MIN(CLOCK_SHARES * limit.movetime_ms, G_MAXINT32);
        limit.moves_to_go = CLOCK_SHARES;
    }
    limit.movetime_ms = 0;
    return limit;
}

static void search(Engine *engine, const Request *request, Answer *answer) {
    // The protocol has no such message, but engines do.
    static Pattern refusal = {
        "^(?:info string )?(?:error\\W+)?(?:illegal|invalid) (?:fen|position)\\b"};
    const Position *position = game_position(request->game);
    g_autoptr(UciInfo) info = uci_info_new(position, request->limit.multipv);
    Limit limit = engine->program->needs_clock ? without_movetime(request->limit, position->turn)
                                               : request->limit;
    say_go(engine->channel, &limit);
    let_lines_gather(engine, request);
    for (char *line; (line = engine_read_search(engine, request));) {
        if (!answer->depth)
            engine_note_refusal(engine, &refusal, line);
        const char *command = text_next_word(&line);
        if (g_str_equal(command, "info")) {
            engine_pass_on(engine, request, answer, uci_info_read(info, line, answer));
        } else if (g_str_equal(command, "bestmove")) {
            engine_take_move(request, text_next_word(&line), answer);
            if (request->limit.multipv)
                answer->lines = uci_info_lines(info);
            return;
        }
    }
}

const Protocol uci_protocol = {
    .kind = PLAYER_UCI,
    .greet = uci_greet,
    .plan_setup = uci_plan_setup,
    .synchronize = synchronize,
    .set_position = set_position,
    .search = search,
    .expect_game = expect_game,
    .move_now = "stop",
    .movetime_unit_ms = 1,
};
