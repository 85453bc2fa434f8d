#include "rating/offline/reward.h"

#include "chess/notation.h"
#include "player/llm/reading/judge.h"
#include "player/llm/reading/reply_json.h"
#include "player/llm/reading/thoughts.h"
#include "player/llm/wire/decoder.h"
#include "suite/suite_json.h"

#include <math.h>

void reward_free(Reward *reward) {
    if (reward)
        answer_free(reward->answer);
    g_free(reward);
}

static bool read_item(json_t *json, SuiteItem *item, GError **error) {
    if (!field_text(json, "fen", NULL) || !field_text(json, "table", NULL) ||
        !field_has(json, "max_points"))
        return refuse(error, ERROR_INPUT,
                      "a position needs \"fen\", \"table\" and \"max_points\", as `positions` "
                      "gives them");
    // It is read as a record of a suite with one theme, and earns the same without a rating.
    g_autoptr(Suite) suite = suite_new();
    g_ptr_array_add(suite->themes, g_new0(Theme, 1));
    json_object_del(json, "theme");
    json_object_del(json, "rating");
    return suite_item_from_json(json, suite, item, error);
}

// The game when the solver is asked for the move of that step.
static Game *read_game(const json_t *json, const SuiteItem *item, GError **error) {
    gint64 step = field_int(json, "step", 0), last = (MAX(item->solution_length, 1) - 1) / 2;
    if (!fields_check_counts(json, (const char *[]){"step", NULL}, error))
        return NULL;
    if (step > last)
        return refuse_null(error, ERROR_INPUT, "\"step\" can be at most %d in this position",
                           (int)last);
    Game *game = item->solution_length ? game_new(&item->position) : suite_item_game(item);
    for (gint64 ply = 0; ply < 2 * step; ply++)
        game_push(game, item->solution[ply]);
    return game;
}

// The solver's moves, as Result has them.
static char *line_played(const Game *game, Move last) {
    GString *text = g_string_new(NULL);
    for (guint ply = 0; ply < game_plies(game); ply += 2)
        g_string_append_printf(text, "%s ", move_coordinates(game_move_at(game, ply)).text);
    return g_string_free(g_string_append(text, move_coordinates(last).text), FALSE);
}

Reward *reward_new(const char *request, GError **error) {
    g_autoptr(json_t) json = decoder_load(request);
    if (!json_is_object(json))
        return refuse_null(error, ERROR_INPUT, "the line is not one JSON object");
    g_autoptr(Result) result = g_new0(Result, 1);
    const SuiteItem *item = &result->item;
    g_autoptr(Reply) reply = read_item(json, &result->item, error)
                                 ? reply_json_read(json, thoughts_may_be_cut, error)
                                 : NULL;
    g_autoptr(Game) game = reply ? read_game(json, item, error) : NULL;
    if (!game)
        return NULL;
    result->answer = judge_reply(&chat_wire, reply, &(Request){.game = game});
    if (reply->is_doubtful && result->answer->outcome == OUTCOME_NO_ANSWER)
        judge_explain(result->answer, "no labelled answer, which it needs without a finish_reason");
    Move move = result->answer->move;
    result->played = move && item->solution_length ? line_played(game, move) : NULL;
    result->points = result_points(result);
    guint ply = game_plies(game);
    bool goes_on = ply + 2 < item->solution_length && move == item->solution[ply];
    Reward *reward = g_new(Reward, 1);
    *reward = (Reward){*game_position(game),
                       .points = result->points,
                       .max_points = item->max_points,
                       .loss = item->has_values ? result_loss_percent(result) : NAN,
                       .is_best = goes_on || result_is_best(result),
                       .goes_on = goes_on};
    reward->is_cut_off =
        reply->is_doubtful ? thoughts_look_cut(reply->text->str) : reply->ending == END_CUT_OFF;
    reward->answer = g_steal_pointer(&result->answer);
    return reward;
}
