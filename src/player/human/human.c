#include "player/human/human.h"

#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/played.h"
#include "os/input.h"
#include "os/terminal.h"
#include "player/human/board.h"
#include "player/human/entry.h"

typedef struct {
    FILE *screen;
    const Request *request;
    bool *wants_undo;
} Turn;

static void show_position(const Turn *turn) {
    const Game *game = turn->request->game;
    const Position *position = game_position(game);
    guint plies = game_plies(game);
    human_board_print(turn->screen, game, position->turn);
    if (plies > 0)
        fprintf(turn->screen, "%s played %s.\n", color_name(color_other(position->turn)),
                move_san(game_position_at(game, plies - 1), game_move_at(game, plies - 1)).text);
    else if (!turn->request->in_game) // castling rights and en passant are not on the board
        fprintf(turn->screen, "%s\n", fen_format(position).text);
    const gint64 *clock_ms = turn->request->limit.clock_ms;
    for (Color color = WHITE; color <= BLACK && clock_ms[color]; color++)
        fprintf(turn->screen, "%s %d:%02d%s", color_name(color), (int)(clock_ms[color] / 60000),
                (int)(clock_ms[color] / 1000 % 60), color == WHITE ? ", " : "\n");
}

static void show_help(const Turn *turn) {
    fputs("Type a move, like e4, Nf3, g1f3, O-O or e8=Q, or a command:\n"
          "  moves   list the legal moves\n"
          "  board   show the board again\n"
          "  fen     show the position as FEN\n"
          "  history show the moves so far\n",
          turn->screen);
    if (turn->wants_undo)
        fputs("  undo    take back your last move\n", turn->screen);
    fputs(turn->request->in_game ? "  resign  give up the game\n"
                                 : "  skip    give no answer to this position\n",
          turn->screen);
    fputs("  quit    stop for now\n", turn->screen);
}

static bool is(const char *line, const char *command) {
    return g_ascii_strcasecmp(line, command) == 0;
}

// The answer that the line gives, or NULL when the turn goes on.
static Answer *respond(const Turn *turn, const char *line) {
    const Request *request = turn->request;
    const Position *position = game_position(request->game);
    g_autofree char *reply = NULL;
    if (is(line, "resign") || (is(line, "skip") && !request->in_game)) {
        Answer *answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
        answer->resigned = request->in_game;
        return answer;
    }
    if (is(line, "undo") && turn->wants_undo) {
        *turn->wants_undo = true;
        return answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
    }
    if (is(line, "undo")) {
        reply = g_strdup("Moves cannot be taken back here.");
    } else if (is(line, "help") || is(line, "?")) {
        show_help(turn);
    } else if (is(line, "board")) {
        show_position(turn);
    } else if (is(line, "fen")) {
        reply = g_strdup(fen_format(position).text);
    } else if (is(line, "history")) {
        reply = game_movetext(request->game);
    } else if (is(line, "moves")) {
        reply = human_entry_moves(position);
    } else if (*line) {
        Move move = human_entry_read(position, line, &reply);
        if (move)
            return answer_new(OUTCOME_MOVE, move);
    }
    if (reply)
        fprintf(turn->screen, "%s\n", reply);
    return NULL;
}

static char *prompt(const Turn *turn, GError **error) {
    const Position *position = game_position(turn->request->game);
    fprintf(turn->screen, "%s to move%s> ", color_name(position->turn),
            position_in_check(position) ? ", in check" : "");
    fflush(turn->screen);
    g_autofree char *line = input_read_line(turn->request->cancel, error);
    // A terminal has echoed the line itself.
    if (!line || !terminal_is_attached(stdin))
        fprintf(turn->screen, "%s\n", line ? line : "");
    if (line && (is(line, "quit") || is(line, "exit")))
        return refuse_null(error, ERROR_INTERRUPTED, "stopped");
    return g_steal_pointer(&line);
}

Answer *human_ask(FILE *screen, const Request *request, bool *wants_undo, GError **error) {
    Turn turn = {screen, request, wants_undo};
    gint64 started = g_get_monotonic_time();
    show_position(&turn);
    Answer *answer = NULL;
    while (!answer) {
        g_autofree char *line = prompt(&turn, error);
        if (!line)
            return NULL;
        answer = respond(&turn, line);
    }
    answer->time_us = g_get_monotonic_time() - started;
    return answer;
}

// An instance's state is how many times it was asked.
static void *start(G_GNUC_UNUSED const PlayerSpec *spec) {
    return g_new0(guint, 1);
}

static Answer *play(void *state, G_GNUC_UNUSED const PlayerSpec *spec, const Request *request,
                    GError **error) {
    guint *asked = state;
    if ((*asked)++ == 0)
        fputs("Type a move, like Nf3 or g1f3, or help.\n", stderr);
    if (request->new_game && request->in_game)
        fprintf(stderr, "\nA new game: you have %s.\n",
                color_name(game_position(request->game)->turn));
    return human_ask(stderr, request, NULL, error);
}

const PlayerClass human_class = {PLAYER_HUMAN, .start = start, .stop = g_free, .play = play};
