// sts_rating move: one move, for scripts and bots.
#include "render/match/move.h"
#include "base/seed.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/options/start_position.h"
#include "cli/players.h"
#include "cli/show.h"
#include "os/signals.h"

typedef struct {
    Arguments shared;
    const char *notation;
} MoveArguments;

static const Option move_options[] = {
    {"notation", OPTION_FIELD(MoveArguments, notation), "uci|san", "print g1f3 or Nf3",
     .initial = "uci", .heading = OUTPUT_HEADING},
    {0},
};

static Status print_answer(const Arguments *arguments, const PlayerSpec *spec, const Game *game,
                           const Answer *answer) {
    if (arguments->json)
        show_json(move_to_json(game, answer));
    else if (answer->move && g_str_equal(((const MoveArguments *)arguments)->notation, "san"))
        puts(move_san(game_position(game), answer->move).text);
    else if (answer->move)
        puts(move_coordinates(answer->move).text);
    if (answer->move)
        return STATUS_DONE;
    g_autofree char *failure = played_describe_failure(answer);
    g_autofree char *message = g_strdup_printf("%s %s", spec->info.name, failure);
    console_error(message);
    return STATUS_FAULTS;
}

static Status run(Arguments *arguments, GError **error) {
    g_autoptr(Game) game = start_game(arguments, error);
    if (!game)
        return STATUS_OF_ERROR;
    const Position *position = game_position(game);
    if (!moves_exist(position))
        return refuse_usage(error, "there is no move to make: %s is %s", color_name(position->turn),
                            position_in_check(position) ? "checkmated" : "stalemated");
    g_autoptr(GPtrArray) specs = players_named(arguments, 1, 1, error);
    if (!specs)
        return STATUS_OF_ERROR;
    const PlayerSpec *spec = specs->pdata[0];
    g_autoptr(Player) player = player_new(spec);
    Request request = {.game = game,
                       .limit = spec->limit,
                       .new_game = true,
                       .in_game = game_plies(game) > 0 || !arguments->fen,
                       .seed = seed_derive_text(arguments->seed, fen_format(position).text),
                       .cancel = cancel_on_signal(),
                       .meter = &(Meter){arguments->job.budget}};
    g_autoptr(Answer) answer = player_play(player, &request, error);
    return answer ? print_answer(arguments, spec, game, answer) : STATUS_OF_ERROR;
}

const Command move_command = {
    .name = "move",
    .summary = "Print a player's move in one position",
    .usage = "-e PLAYER [--fen FEN] [--moves MOVES] [OPTIONS]",
    .examples = "sts_rating move -e stockfish --movetime 200 --moves 'e4 e5'\n"
                "sts_rating move -e random --fen '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1' --json\n",
    .common = "engine fen moves movetime json",
    .notes = "An engine with no limit gets 1000 ms a move.\n",
    .options = {start_options, move_options, seed_options, budget_options, json_options},
    .size = sizeof(MoveArguments),
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};
