// Searches over the xboard protocol (CECP). The engine keeps its own board, so a game's moves are
// sent one by one as long as that board can be trusted.
#include "player/engine/xboard_setup.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"

#include <string.h>

enum { SESSION_MOVES = 40, ENDLESS_MS = 999 * 60 * 1000 };

// The protocol writes mate in n moves as ±(100000 + n).
static int score_of(gint64 written) {
    enum { MATE = 100000, MOST = MATE + SCORE_MATE - SCORE_MATE_BOUND };
    int size = (int)ABS(CLAMP(written, -MOST, MOST));
    size = size > MATE ? SCORE_MATE - (size - MATE) : MIN(size, SCORE_MATE_BOUND - 1);
    return written < 0 ? -size : size;
}

// "PLY SCORE TIME NODES PV"
static Thought read_thinking(const char *line, Answer *answer) {
    gint64 numbers[4];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char *end;
        numbers[i] = g_ascii_strtoll(line, &end, 10);
        if (end == line)
            return (Thought){0};
        line = end + strspn(end, ".&");
    }
    answer->depth = (int)CLAMP(numbers[0], answer->depth, 10000);
    answer->nodes = CLAMP(numbers[3], 0, (gint64)1 << 50);
    if (numbers[0] == 0 && line[strspn(line, " \t")] == '(') // a book move
        return (Thought){0};
    bool is_bound = g_str_has_suffix(line, "!") || g_str_has_suffix(line, "?");
    if (!is_bound) {
        answer->score = score_of(numbers[1]);
        answer->has_score = true;
    }
    // Further figures may come first, and a tab then ends them.
    const char *tab = g_ascii_isdigit(line[strspn(line, " ")]) ? strchr(line, '\t') : NULL;
    return (Thought){tab ? tab : line, is_bound, {.depth = answer->depth}};
}

// What follows "move", "My move is:" or "12. ..."; NULL for any other line.
static char *announced_move(char *line) {
    if (g_str_has_prefix(line, "move "))
        return line + strlen("move ");
    if (g_ascii_strncasecmp(line, "my move is", strlen("my move is")) == 0)
        return line + strlen("my move is") + strspn(line + strlen("my move is"), " :");
    char *after_number = line + strspn(line, "0123456789");
    after_number += strspn(after_number, ".");
    return after_number > line && g_str_has_prefix(after_number, " ... ") ? after_number + 5 : NULL;
}

static bool ends_game(const char *line) {
    static Pattern ending = {
        "(?-i)^(?:1-0|0-1|1/2-1/2|resign$|(?:White|Black|computer) resigns|game is a draw)"};
    return pattern_occurs(&ending, line);
}

// Some engines call any unknown command an illegal move, so a complaint counts only when it names a
// move, the position, or a command that the search needs.
static void note_refusal(Engine *engine, const char *line) {
    static Pattern refusal = {
        "^(?:tellusererror|error|illegal|invalid)\\b.*\\b(?:[a-h][1-8][a-h][1-8][qrbn]?$|"
        "usermove\\b)"
        "|^(?:(?:tellusererror|error)\\b.*)?\\b(?:illegal|invalid|bad) (?:position|fen|board)\\b"
        "|^(?:error|illegal move|invalid move).*: *(?:setboard|edit|go)\\b"};
    engine_note_refusal(engine, &refusal, line);
}

static bool has(const Engine *engine, const char *feature) {
    return declaration_has_feature(engine->program->declared, feature, false);
}

static void synchronize(Engine *engine) {
    if (!has(engine, "ping"))
        return;
    g_autofree char *pong = g_strdup_printf("pong %u", ++engine->pings);
    channel_say(engine->channel, "ping %u", engine->pings);
    for (char *line; !engine->refusal && (line = channel_read(engine->channel));) {
        if (g_str_equal(line, pong))
            return;
        if (engine->stage == STAGE_POSITION)
            note_refusal(engine, line);
    }
}

static void say_move(Engine *engine, Move move) {
    channel_say(engine->channel, "%s%s", has(engine, "usermove") ? "usermove " : "",
                move_coordinates(move).text);
}

static void say_pieces(Engine *engine, const Position *position, Color color) {
    for (Bitboard own = position->by_color[color]; own;) {
        int square = bitboard_pop(&own);
        channel_say(engine->channel, "%c%c%d", PIECE_LETTERS[position_piece_at(position, square)],
                    'a' + square_file(square), 1 + square_rank(square));
    }
}

// "edit" sets only the pieces. A move made before it gives Black the turn, and the pawn's double
// step made after it gives the en passant right.
static void say_edit(Engine *engine, const Position *target) {
    Position position = *target;
    Move double_step = MOVE_NONE;
    if (target->en_passant != NO_SQUARE) {
        int to = target->en_passant ^ 8, from = 2 * target->en_passant - to;
        position.turn = color_other(target->turn);
        position.by_piece[PAWN] ^= square_bit(from) | square_bit(to);
        position.by_color[position.turn] ^= square_bit(from) | square_bit(to);
        double_step = move_new(from, to, NO_PIECE);
    }
    if (position.turn == BLACK)
        say_move(engine, move_new(square_at(0, 1), square_at(0, 2), NO_PIECE));
    channel_say(engine->channel, "edit\n#");
    say_pieces(engine, &position, WHITE);
    channel_say(engine->channel, "c");
    say_pieces(engine, &position, BLACK);
    channel_say(engine->channel, ".");
    if (double_step)
        say_move(engine, double_step);
}

// A fraction of a second cannot be said with "st", so it becomes a share of a clock.
static bool uses_st(const Engine *engine, const Limit *limit) {
    return limit->nodes || (limit->movetime_ms && limit->movetime_ms % XBOARD_ST_UNIT_MS == 0 &&
                            !engine->program->needs_clock);
}

static void say_limit(Engine *engine, const Limit *limit, Color side) {
    Channel *channel = engine->channel;
    if (limit->nodes) {
        channel_say(channel, "nps %" G_GINT64_FORMAT "\nst 1", limit->nodes);
    } else if (uses_st(engine, limit)) {
        channel_say(channel, "st %d", (int)(limit->movetime_ms / 1000));
    } else {
        bool on_clock = limit->clock_ms[side] > 0;
        gint64 base_ms = on_clock             ? limit->clock_ms[side]
                         : limit->movetime_ms ? SESSION_MOVES * limit->movetime_ms
                                              : ENDLESS_MS;
        int seconds = (int)((base_ms + 999) / 1000);
        // Engines that read whole seconds stop at the point, and so never overestimate.
        channel_say(channel, "level %d %d:%02d %g", on_clock ? engine->period : SESSION_MOVES,
                    seconds / 60, seconds % 60, (double)limit->increment_ms[side] / 1000);
    }
    if (limit->depth)
        channel_say(channel, "%s %d", xboard_dialect(engine->program->declared)->depth_command,
                    limit->depth);
}

static void say_clocks(Engine *engine, const Request *request) {
    const Limit *limit = &request->limit;
    if (uses_st(engine, limit) || !declaration_has_feature(engine->program->declared, "time", true))
        return;
    Color side = game_position(request->game)->turn;
    gint64 own = limit->clock_ms[side], other = limit->clock_ms[color_other(side)];
    guint played = game_plies(request->game) / 2;
    if (!own)
        own = limit->movetime_ms ? limit->movetime_ms * (SESSION_MOVES - played % SESSION_MOVES)
                                 : ENDLESS_MS;
    channel_say(engine->channel, "time %" G_GINT64_FORMAT "\notim %" G_GINT64_FORMAT,
                MAX(1, own / 10), MAX(1, (other ? other : own) / 10));
}

static bool continues(const Game *known, const Game *game) {
    if (!known || game_plies(known) > game_plies(game) ||
        !position_equal(game_position_at(known, 0), game_position_at(game, 0)))
        return false;
    for (guint ply = 0; ply < game_plies(known); ply++)
        if (game_move_at(known, ply) != game_move_at(game, ply))
            return false;
    return true;
}

// The clock of --tc stands still; any other is that of a game.
static bool is_on_running_clock(const Engine *engine, const Request *request) {
    return request->limit.clock_ms[game_position(request->game)->turn] &&
           !engine->spec->limit.clock_ms[WHITE] && !uses_st(engine, &request->limit);
}

// An engine is told the length of a period once, and then counts the moves itself.
static bool counts_rightly(const Engine *engine, const Request *request) {
    int made = ((int)game_plies(request->game) - engine->period_start) / 2;
    int to_go = engine->period ? engine->period - made % engine->period : 0;
    return !is_on_running_clock(engine, request) || to_go == request->limit.moves_to_go;
}

static bool needs_new_game(const Engine *engine, const Request *request) {
    return request->new_game || !continues(engine->known_game, request->game) ||
           !counts_rightly(engine, request);
}

static bool is_spent(const Engine *engine, const Request *request) {
    return !declaration_has_feature(engine->program->declared, "reuse", true) &&
           engine->stage != STAGE_START && needs_new_game(engine, request);
}

// The protocol counts a period from "level", but most engines count from move 1. They agree when
// the engine's game begins with the move that it is about to make.
static guint first_ply_to_send(const Engine *engine, const Request *request) {
    guint plies = game_plies(request->game);
    bool is_first_move = plies == 1 && game_position(request->game)->turn == BLACK;
    return is_on_running_clock(engine, request) && request->limit.moves_to_go && !is_first_move
               ? plies
               : 0;
}

static void start_game(Engine *engine, const Request *request) {
    const Game *game = request->game;
    guint first = first_ply_to_send(engine, request);
    g_clear_pointer(&engine->known_game, game_free);
    engine->known_game = game_new(game_position_at(game, 0));
    for (guint ply = 0; ply < first; ply++)
        game_push(engine->known_game, game_move_at(game, ply));
    engine->period = request->limit.moves_to_go;
    engine->period_start = (int)game_plies(game);

    Position start = *game_position_at(game, first), initial = position_initial();
    start.fullmove = 1;
    channel_say(engine->channel, "new\nforce");
    if (!position_equal(&start, &initial) && has(engine, "setboard")) {
        channel_say(engine->channel, "setboard %s", fen_format(&start).text);
    } else if (!position_equal(&start, &initial)) {
        say_edit(engine, &start);
        // That took a move of each side, which the engine counts.
        if (start.turn == WHITE && start.en_passant != NO_SQUARE && engine->period &&
            is_on_running_clock(engine, request)) {
            engine->period++;
            engine->period_start -= 2;
        }
    }
    say_limit(engine, &request->limit, game_position(game)->turn);
}

static void set_position(Engine *engine, const Request *request) {
    if (needs_new_game(engine, request))
        start_game(engine, request);
    for (guint ply = game_plies(engine->known_game); ply < game_plies(request->game); ply++) {
        say_move(engine, game_move_at(request->game, ply));
        game_push(engine->known_game, game_move_at(request->game, ply));
    }
    synchronize(engine);
}

static void explain_castling(const Engine *engine, Answer *answer) {
    static const char *const castlings[] = {"e1g1", "e1c1", "e8g8", "e8c8", "O-O", "O-O-O", NULL};
    if (answer->outcome != OUTCOME_ILLEGAL || has(engine, "setboard") ||
        !g_strv_contains(castlings, answer->detail))
        return;
    g_autofree char *move = answer->detail;
    answer->detail =
        g_strconcat(move, "; without setboard it cannot be told castling rights", NULL);
}

static void search(Engine *engine, const Request *request, Answer *answer) {
    say_clocks(engine, request);
    channel_say(engine->channel, "go");
    for (char *line; (line = engine_read_search(engine, request));) {
        char *move = announced_move(line);
        if (move) {
            engine_take_move(request, text_next_word(&move), answer);
            explain_castling(engine, answer);
            break;
        }
        if (ends_game(line)) {
            answer->resigned = strstr(line, "esign") != NULL;
            answer->detail = text_excerpt(line, 80);
            break;
        }
        note_refusal(engine, line);
        engine_pass_on(engine, request, answer, read_thinking(line, answer));
    }
    channel_say(engine->channel, "force");
    if (answer->move)
        game_push(engine->known_game, answer->move);
    else
        g_clear_pointer(&engine->known_game, game_free);
}

const Protocol xboard_protocol = {
    .kind = PLAYER_XBOARD,
    .greet = xboard_greet,
    .plan_setup = xboard_plan_setup,
    .synchronize = synchronize,
    .set_position = set_position,
    .search = search,
    .is_spent = is_spent,
    .move_now = "?",
    .movetime_unit_ms = XBOARD_ST_UNIT_MS,
};
