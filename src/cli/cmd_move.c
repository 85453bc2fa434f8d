// sts_rating move: one move, for scripts and bots.
#include "cli/console.h"
#include "cli/shared.h"
#include "cli/start_position.h"

#include "base/seed.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "chess/played.h"
#include "os/signals.h"

#include <stdio.h>

static const Option move_options[] = {
    {"notation", OPTION_CHOICE, "uci|san", "print g1f3 or Nf3 [uci]"},
    {0},
};

static json_t *describe(const Game *game, const Answer *answer) {
    g_autoptr(PlayedGame) after = played_new(game);
    Move move = answer->move;
    if (move)
        played_push(after, move, (MoveNote){0});
    bool is_over = move && played_end_by_rule(after);
    bool is_mate = answer->has_score && score_is_mate(answer->score);
    json_t *json = json_object();
    field_set_text(json, "uci", move ? move_coordinates(move).text : NULL);
    field_set_text(json, "san", move ? move_san(game_position(game), move).text : NULL);
    field_set_text(json, "fen", fen_format(game_position(after->game)).text);
    field_set_text(json, "outcome", outcome_name(answer->outcome));
    field_set_flag(json, "resigned", answer->resigned);
    field_set_text(json, "result", result_text(after->result));
    field_set_text(json, "ending", is_over ? ending_name(after->ending) : NULL);
    field_set(json, "cp",
              answer->has_score && !is_mate ? json_integer(answer->score) : json_null());
    field_set(json, "mate", is_mate ? json_integer(score_mate_moves(answer->score)) : json_null());
    field_set_int(json, "time_ms", answer->time_us / 1000);
    return json;
}

static Status print_answer(const Arguments *arguments, const PlayerSpec *spec, const Game *game,
                           const Answer *answer) {
    if (field_flag(arguments->options, "json"))
        shared_print_json(describe(game, answer));
    else if (answer->move && g_str_equal(field_text(arguments->options, "notation", ""), "san"))
        puts(move_san(game_position(game), answer->move).text);
    else if (answer->move)
        puts(move_coordinates(answer->move).text);
    if (answer->move)
        return STATUS_DONE;
    g_autofree char *failure = played_describe_failure(answer);
    g_autofree char *message = g_strdup_printf("%s %s", spec->name, failure);
    console_error(message);
    return STATUS_FAULTS;
}

static Status run(const Arguments *arguments, GError **error) {
    g_autoptr(Game) game = start_game(arguments, error);
    if (!game)
        return STATUS_OF_ERROR;
    const Position *position = game_position(game);
    if (!moves_exist(position)) {
        error_set(error, ERROR_INPUT, "there is no move to make: %s is %s",
                  color_name(position->turn),
                  position_in_check(position) ? "checkmated" : "stalemated");
        return STATUS_OF_ERROR;
    }
    g_autoptr(GPtrArray) specs = shared_players(arguments, 1, 1, error);
    if (!specs)
        return STATUS_OF_ERROR;
    const PlayerSpec *spec = specs->pdata[0];
    g_autoptr(Player) player = player_new(spec);
    Request request = {.game = game,
                       .limit = spec->limit,
                       .new_game = true,
                       .in_game = game_plies(game) > 0 || !field_has(arguments->options, "fen"),
                       .seed = seed_derive_text(shared_seed(arguments), fen_format(position).text),
                       .cancel = cancel_on_signal()};
    g_autoptr(Answer) answer = player_play(player, &request, error);
    return answer ? print_answer(arguments, spec, game, answer) : STATUS_OF_ERROR;
}

const Command move_command = {
    .name = "move",
    .summary = "Print a player's move in one position",
    .usage = "-e PLAYER [--fen FEN] [--moves MOVES] [OPTIONS]",
    .examples = "sts_rating move -e stockfish --movetime 200 --moves 'e4 e5'\n"
                "sts_rating move -e random --fen '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1' --json\n",
    .tables = {start_options, move_options, seed_options, json_options},
    .player_use = TAKES_ANY_PLAYER,
    .run = run,
};
