// sts_rating play: a person against any player.
#include "chess/notation.h"
#include "chess/pgn/writer.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/options/start_position.h"
#include "cli/players.h"
#include "match/play/referee.h"
#include "os/command.h"
#include "os/output.h"
#include "os/signals.h"
#include "player/human/board.h"
#include "player/human/human.h"

typedef struct {
    Arguments shared;
    const char *color;
    gint64 seed;
} PlayArguments;

static const Option play_options[] = {
    {"color", OPTION_FIELD(PlayArguments, color), "white|black|random",
     "your side [the one to move]", .alias = "colour"},
    {"pgn", SHARED_FIELD(pgn), "FILE", "add the game to FILE [game-DATE-TIME.pgn]",
     .file = FILE_APPENDED, .shares = "game"},
    {"seed", OPTION_FIELD(PlayArguments, seed), "N", "the seed of all random choices [a new one]",
     0, 0x1p63, .heading = RUN_HEADING},
    {0},
};

typedef struct {
    Referee *referee;
    const PlayerSpec *spec;
    Player *opponent;
    Color human;
    Meter *meter;
} Play;

static bool take_turn(const Play *play, GError **error) {
    const Position *position = game_position(referee_game(play->referee)->game);
    bool is_human = position->turn == play->human, wants_undo = false;
    Request request = referee_request(play->referee, &play->spec->limit);
    request.cancel = cancel_on_signal();
    request.meter = play->meter;
    if (!is_human)
        printf("%s is thinking…\n", play->spec->info.name);
    fflush(stdout);
    g_autoptr(Answer) answer = is_human ? human_ask(stdout, &request, &wants_undo, error)
                                        : player_play(play->opponent, &request, error);
    if (!answer)
        return false;
    if (wants_undo)
        puts(referee_take_back(play->referee, 2) ? "Taken back."
                                                 : "There is no move to take back.");
    else
        referee_judge(play->referee, answer);
    return true;
}

static void announce(const Play *play) {
    const PlayedGame *played = referee_game(play->referee);
    guint plies = game_plies(played->game);
    bool on_the_board = game_ending(played->game);
    if (on_the_board) {
        const Position *before = game_position_at(played->game, plies - 1);
        human_board_print(stdout, played->game, play->human);
        printf("%s played %s.\n", color_name(before->turn),
               move_san(before, game_move_at(played->game, plies - 1)).text);
    }
    g_autofree char *description = played_describe(played);
    printf("%s. %s\n", description, result_text(played->result));
}

static char *game_as_pgn(const Play *play) {
    g_autofree char *date = pgn_today();
    const char *opponent = play->spec->info.name;
    PgnTags tags = {"sts_rating play", date, .white = play->human == WHITE ? "human" : opponent,
                    .black = play->human == BLACK ? "human" : opponent};
    return pgn_format(referee_game(play->referee), &tags, true);
}

static bool add_game(FILE *stream, const void *pgn, G_GNUC_UNUSED GError **error) {
    fputs(pgn, stream);
    return true;
}

static bool save(const Play *play, const char *path, GError **error) {
    const PlayedGame *played = referee_game(play->referee);
    g_autofree char *pgn = game_as_pgn(play), *quoted = command_quote(path);
    fflush(stdout);
    g_autofree char *added =
        g_strconcat(output_is_stream(path) ? "" : pgn_gap_after(path), pgn, NULL);
    g_autoptr(GError) cause = NULL;
    if (!output_append(path, add_game, added, &cause)) {
        error_set(error, ERROR_FATAL, "%s. The game is printed instead", cause->message);
        fputs(pgn, stdout);
        return false;
    }
    if (played->result == RESULT_NONE)
        g_message("Saved in %s. To go on, play with --game %s --color %s", path, quoted,
                  play->human == WHITE ? "white" : "black");
    else
        g_message("Saved in %s", path);
    return true;
}

static Status play_game(const Play *play, const char *path, GError **error) {
    const PlayedGame *played = referee_game(play->referee);
    printf("You have %s against %s. Type a move, like Nf3 or g1f3, or help.\n",
           color_name(play->human), play->spec->info.name);
    g_autoptr(GError) stop = NULL;
    while (played->result == RESULT_NONE && take_turn(play, &stop))
        continue;
    bool failed = stop && !error_is(stop, ERROR_INTERRUPTED);
    if (failed)
        console_error(stop->message);
    if (!stop)
        announce(play);
    if (!save(play, path, error))
        return STATUS_OF_ERROR;
    if (g_cancellable_is_cancelled(cancel_on_signal()))
        return STATUS_INTERRUPTED;
    failed |= played->failure != OUTCOME_MOVE && player_is_engine(&play->spec->info);
    return failed ? STATUS_FAULTS : STATUS_DONE;
}

static Color human_color(const char *choice, const Game *game, guint64 seed) {
    if (!choice)
        return game_position(game)->turn;
    if (g_str_equal(choice, "random"))
        return seed % 2 ? BLACK : WHITE;
    return g_str_equal(choice, "white") ? WHITE : BLACK;
}

static Status run(Arguments *arguments, GError **error) {
    const PlayArguments *own = (PlayArguments *)arguments;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *default_path = g_date_time_format(now, "game-%Y%m%d-%H%M%S.pgn");
    const char *path = arguments->pgn ? arguments->pgn : default_path;
    g_autoptr(Game) start = start_game(arguments, error);
    if (!start || !output_check(path, error))
        return STATUS_OF_ERROR;
    guint64 seed = (guint64)option_or(own->seed, g_random_int());
    g_autoptr(Referee) referee = referee_new(start, &(Rules){0}, seed);
    if (referee_game(referee)->result != RESULT_NONE) {
        g_autofree char *description = played_describe(referee_game(referee));
        return refuse_usage(error, "the game is already over: %s", description);
    }
    g_autoptr(GPtrArray) specs = players_named(arguments, 1, 1, error);
    if (!specs)
        return STATUS_OF_ERROR;
    g_autoptr(Player) opponent = player_new(specs->pdata[0]);
    Play play = {referee, specs->pdata[0], opponent, human_color(own->color, start, seed),
                 &(Meter){arguments->job.budget}};
    return play_game(&play, path, error);
}

const Command play_command = {
    .name = "play",
    .summary = "Play a game at the terminal against any player",
    .usage = "-e PLAYER [--color white|black] [OPTIONS]",
    .examples = "sts_rating play -e stockfish --option 'Skill Level=3' --movetime 200\n"
                "sts_rating play -e llm:ollama/llama3 --color black --pgn games.pgn\n",
    .common = "engine color movetime option pgn",
    .notes = "An engine with no limit gets 1000 ms a move.\n",
    .options = {play_options, start_options, budget_options},
    .size = sizeof(PlayArguments),
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};
