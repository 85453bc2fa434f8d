// sts_rating play: a person against any player.
#include "cli/console.h"
#include "cli/shared.h"
#include "cli/start_position.h"

#include "chess/notation.h"
#include "chess/pgn_write.h"
#include "os/output.h"
#include "os/signals.h"
#include "player/human/board.h"
#include "player/human/human.h"
#include "run/referee.h"

#include <errno.h>
#include <glib/gstdio.h>

static const Option play_options[] = {
    {"color", OPTION_CHOICE, "white|black|random", "your side [the one to move]",
     .alias = "colour"},
    {"pgn", OPTION_TEXT, "FILE", "add the game to FILE [game-DATE-TIME.pgn]"},
    {"seed", OPTION_INTEGER, "N", "the seed of all random choices [a new one]", 0, 0x1p63},
    {0},
};

typedef struct {
    Referee *referee;
    const PlayerSpec *spec;
    Player *opponent;
    Color human;
} Table;

static bool take_turn(const Table *table, GError **error) {
    const Position *position = game_position(referee_game(table->referee)->game);
    bool is_human = position->turn == table->human, wants_undo = false;
    Request request = referee_request(table->referee, &table->spec->limit);
    request.cancel = cancel_on_signal();
    if (!is_human)
        printf("%s is thinking…\n", table->spec->name);
    fflush(stdout);
    g_autoptr(Answer) answer = is_human ? human_ask(stdout, &request, &wants_undo, error)
                                        : player_play(table->opponent, &request, error);
    if (!answer)
        return false;
    if (wants_undo)
        puts(referee_take_back(table->referee, 2) ? "Taken back."
                                                  : "There is no move to take back.");
    else
        referee_judge(table->referee, answer);
    return true;
}

static void announce(const Table *table) {
    const PlayedGame *played = referee_game(table->referee);
    guint plies = game_plies(played->game);
    bool on_the_board = game_state(played->game) != GAME_GOES_ON;
    if (on_the_board) {
        const Position *before = game_position_at(played->game, plies - 1);
        human_board_print(stdout, played->game, table->human);
        printf("%s played %s.\n", color_name(before->turn),
               move_san(before, game_move_at(played->game, plies - 1)).text);
    }
    g_autofree char *description = played_describe(played);
    printf("%s. %s\n", description, result_text(played->result));
}

static char *game_as_pgn(const Table *table) {
    g_autoptr(json_t) tags = json_object();
    g_autofree char *date = pgn_today();
    field_set_text(tags, "Event", "sts_rating play");
    field_set_text(tags, "Date", date);
    field_set_text(tags, color_name(table->human), "human");
    field_set_text(tags, color_name(color_other(table->human)), table->spec->name);
    return pgn_format(referee_game(table->referee), tags, true);
}

// Adds to the file, which may hold a player's earlier games.
static bool append(const char *path, const char *pgn) {
    GStatBuf before;
    bool has_games = g_stat(path, &before) == 0 && before.st_size > 0;
    FILE *file = g_fopen(path, "ab");
    if (!file)
        return false;
    bool written = fprintf(file, "%s%s", has_games ? "\n" : "", pgn) >= 0;
    return fclose(file) == 0 && written;
}

static bool save(const Table *table, const char *path, GError **error) {
    const PlayedGame *played = referee_game(table->referee);
    g_autofree char *pgn = game_as_pgn(table), *quoted = g_shell_quote(path);
    fflush(stdout);
    if (!append(path, pgn)) {
        error_set(error, ERROR_FATAL, "cannot write %s: %s. The game is printed instead", path,
                  g_strerror(errno));
        fputs(pgn, stdout);
        return false;
    }
    if (played->result == RESULT_NONE)
        g_message("Saved in %s. To go on, play with --game %s --color %s", path, quoted,
                  table->human == WHITE ? "white" : "black");
    else
        g_message("Saved in %s", path);
    return true;
}

static Status play_game(const Table *table, const char *path, GError **error) {
    const PlayedGame *played = referee_game(table->referee);
    printf("You have %s against %s. Type a move, like Nf3 or g1f3, or help.\n",
           color_name(table->human), table->spec->name);
    g_autoptr(GError) stop = NULL;
    while (played->result == RESULT_NONE && take_turn(table, &stop))
        continue;
    bool failed = stop && !error_is(stop, ERROR_INTERRUPTED);
    if (failed)
        console_error(stop->message);
    if (!stop)
        announce(table);
    if (!save(table, path, error))
        return STATUS_OF_ERROR;
    if (g_cancellable_is_cancelled(cancel_on_signal()))
        return STATUS_INTERRUPTED;
    failed |= played->failure != OUTCOME_MOVE && player_spec_is_engine(table->spec);
    return failed ? STATUS_FAULTS : STATUS_DONE;
}

static Color human_color(const Arguments *arguments, const Game *game, guint64 seed) {
    const char *choice = field_text(arguments->options, "color", NULL);
    if (!choice)
        return game_position(game)->turn;
    if (g_str_equal(choice, "random"))
        return seed % 2 ? BLACK : WHITE;
    return g_str_equal(choice, "white") ? WHITE : BLACK;
}

static Status run(const Arguments *arguments, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *default_path = g_date_time_format(now, "game-%Y%m%d-%H%M%S.pgn");
    const char *path = field_text(arguments->options, "pgn", default_path);
    g_autoptr(Game) start = start_game(arguments, error);
    if (!start || !output_check(path, error))
        return STATUS_OF_ERROR;
    guint64 seed = (guint64)field_int(arguments->options, "seed", g_random_int());
    g_autoptr(Referee) referee = referee_new(start, &(Rules){0}, seed);
    if (referee_game(referee)->result != RESULT_NONE) {
        g_autofree char *description = played_describe(referee_game(referee));
        error_set(error, ERROR_INPUT, "the game is already over: %s", description);
        return STATUS_OF_ERROR;
    }
    g_autoptr(GPtrArray) specs = shared_players(arguments, 1, 1, error);
    if (!specs)
        return STATUS_OF_ERROR;
    g_autoptr(Player) opponent = player_new(specs->pdata[0]);
    Table table = {referee, specs->pdata[0], opponent, human_color(arguments, start, seed)};
    return play_game(&table, path, error);
}

const Command play_command = {
    .name = "play",
    .summary = "Play a game at the terminal against any player",
    .usage = "-e PLAYER [--color white|black] [OPTIONS]",
    .examples = "sts_rating play -e stockfish --option 'Skill Level=3' --movetime 200\n"
                "sts_rating play -e llm:ollama/llama3 --color black --pgn games.pgn\n",
    .tables = {play_options, start_options},
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};
