// sts_rating uci: any player as a UCI engine.
#include "cli/inputs.h"
#include "cli/uci_search.h"

#include "base/seed.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "cli/players.h"
#include "os/input.h"
#include "os/signals.h"

#include <string.h>

enum { LONGEST_MS = 1000000000 };

typedef struct {
    const PlayerSpec *spec;
    Player *player;
    Game *game; // NULL after an unusable position
    UciSearch *search;
    guint64 seed; // of this game
    bool is_new_game, has_quit;
    Meter meter;
    GError *failure; // the player's
} Server;

static Game *read_position(char *rest, GError **error) {
    Position start = position_initial();
    const char *kind = text_next_word(&rest);
    if (g_str_equal(kind, "fen") && !fen_read((const char **)&rest, &start, NULL, error))
        return NULL;
    const char *word = text_next_word(&rest);
    if ((!g_str_equal(kind, "fen") && !g_str_equal(kind, "startpos")) ||
        (*word && !g_str_equal(word, "moves")))
        return refuse_null(error, ERROR_INPUT, "expected startpos or fen FEN, then any moves");
    g_autoptr(Game) game = game_new(&start);
    while (*(word = text_next_word(&rest))) {
        Move move;
        if (!move_read(game_position(game), word, &move, error))
            return NULL;
        game_push(game, move);
    }
    return g_steal_pointer(&game);
}

static void on_position(Server *server, char *rest) {
    g_autoptr(GError) error = NULL;
    game_free(server->game);
    server->game = read_position(rest, &error);
    if (error)
        uci_say("info string unusable position: %s", error->message);
}

static gint64 next_number(char **rest, gint64 least, gint64 most) {
    gint64 number = g_ascii_strtoll(text_next_word(rest), NULL, 10);
    return CLAMP(number, least, most);
}

// False when `word` names no limit. A limit of zero would mean none, so the least is 1.
static bool read_limit(const char *word, char **rest, Limit *limit) {
    Color color = *word == 'w' ? WHITE : BLACK;
    if (g_str_equal(word, "wtime") || g_str_equal(word, "btime"))
        limit->clock_ms[color] = next_number(rest, 1, LONGEST_MS);
    else if (g_str_equal(word, "winc") || g_str_equal(word, "binc"))
        limit->increment_ms[color] = next_number(rest, 0, LONGEST_MS);
    else if (g_str_equal(word, "movestogo"))
        limit->moves_to_go = (int)next_number(rest, 0, 1000);
    else if (g_str_equal(word, "movetime"))
        limit->movetime_ms = next_number(rest, 1, LONGEST_MS);
    else if (g_str_equal(word, "nodes"))
        limit->nodes = next_number(rest, 1, G_MAXINT64);
    else if (g_str_equal(word, "depth"))
        limit->depth = (int)next_number(rest, 1, 1000);
    else if (g_str_equal(word, "mate"))
        limit->depth = 2 * (int)next_number(rest, 1, 500);
    else
        return false;
    return true;
}

static gint64 tighter(gint64 first, gint64 second) {
    return first && second ? MIN(first, second) : first + second;
}

static void on_go(Server *server, char *rest) {
    UciOrder order = {.request = {server->game, .new_game = server->is_new_game, .in_game = true,
                                  .meter = &server->meter}};
    Limit *limit = &order.request.limit;
    const Limit *own = &server->spec->limit;
    for (const char *word; *(word = text_next_word(&rest));) {
        Move move;
        if (g_str_equal(word, "infinite"))
            limit->movetime_ms = LONGEST_MS;
        if (g_str_equal(word, "infinite") || g_str_equal(word, "ponder"))
            order.held = true;
        else if (!read_limit(word, &rest, limit) && server->game &&
                 order.allowed.count < MOVES_MAX &&
                 move_parse(game_position(server->game), word, &move) == MOVE_PARSED)
            order.allowed.moves[order.allowed.count++] = move;
    }
    limit->movetime_ms = tighter(limit->movetime_ms, own->movetime_ms);
    limit->nodes = tighter(limit->nodes, own->nodes);
    limit->depth = (int)tighter(limit->depth, own->depth);
    order.request.seed = seed_derive(server->seed, server->game ? game_plies(server->game) : 0);
    server->is_new_game = false;
    if (uci_search_finish(g_steal_pointer(&server->search), &server->failure))
        server->search = uci_search_start(server->player, &order);
}

// False when `command` is unknown.
static bool obey(Server *server, const char *command, char *rest) {
    if (g_str_equal(command, "uci")) {
        uci_say("id name %s", server->spec->info.name);
        uci_say("id author sts_rating " STS_RATING_VERSION);
        uci_say("uciok");
    } else if (g_str_equal(command, "isready")) {
        uci_say("readyok");
    } else if (g_str_equal(command, "setoption")) {
        uci_say("info string ignored: the player's options belong on the command line");
    } else if (g_str_equal(command, "ucinewgame")) {
        server->is_new_game = true;
        server->seed = seed_derive_text(server->seed, "next game");
    } else if (g_str_equal(command, "position")) {
        on_position(server, rest);
    } else if (g_str_equal(command, "go")) {
        on_go(server, rest);
    } else if (g_str_equal(command, "ponderhit")) {
        uci_search_release(server->search);
    } else if (g_str_equal(command, "stop") || g_str_equal(command, "quit")) {
        uci_search_stop(server->search);
        server->has_quit = g_str_equal(command, "quit");
    } else {
        return g_str_equal(command, "debug") || g_str_equal(command, "register");
    }
    return true;
}

// At the end of the input a search may finish, so that commands can be piped in.
static Status serve(Server *server, GError **error) {
    g_autoptr(GError) stop = NULL;
    while (!server->has_quit && !server->failure) {
        g_autofree char *line = input_read_line(cancel_on_signal(), &stop);
        if (!line)
            break;
        // The protocol asks that unknown words before a command be passed over.
        for (char *rest = line; *rest;) {
            const char *word = text_next_word(&rest);
            if (obey(server, word, rest))
                break;
        }
    }
    uci_search_finish(server->search, &server->failure);
    if (server->failure || error_is(stop, ERROR_INPUT)) {
        g_propagate_error(error, server->failure ? server->failure : g_steal_pointer(&stop));
        return STATUS_OF_ERROR;
    }
    return g_cancellable_is_cancelled(cancel_on_signal()) ? STATUS_INTERRUPTED : STATUS_DONE;
}

static Status run(Arguments *arguments, GError **error) {
    g_autoptr(GPtrArray) specs = players_named(arguments, 1, 1, error);
    if (!specs)
        return STATUS_OF_ERROR;
    const PlayerSpec *spec = specs->pdata[0];
    if (spec->info.kind == PLAYER_HUMAN)
        return refuse_usage(error, "a human cannot be a UCI engine: the GUI has the input");
    g_autoptr(Player) player = player_new(spec);
    Position initial = position_initial();
    Server server = {spec,
                     player,
                     game_new(&initial),
                     .seed = arguments->seed,
                     .is_new_game = true,
                     .meter.budget = arguments->job.budget};
    Status status = serve(&server, error);
    game_free(server.game);
    return status;
}

const Command uci_command = {
    .name = "uci",
    .summary = "Present any player as a UCI engine",
    .usage = "-e PLAYER [OPTIONS]",
    .examples = "sts_rating uci -e llm:ollama/llama3\n"
                "sts_rating uci -e fairymax --proto wb\n",
    .common = "engine option name",
    .options = {seed_options, budget_options},
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};
