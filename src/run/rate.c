#include "run/rate.h"

#include "base/seed.h"
#include "chess/notation.h"
#include "store/answer_json.h"
#include "suite/item_json.h"
#include "suite/load.h"

#define CLASSIC_SUITE "sts-v3"

RateTasks *rate_tasks_new(const Suite *suite, GPtrArray *players, guint64 seed, const char *near) {
    RateTasks *tasks = g_new(RateTasks, 1);
    *tasks = (RateTasks){suite, players, seed, suite_plan_json(suite), suite_about_json(suite)};
    field_set_int(tasks->plan, "seed", (gint64)seed);
    if (!suite->published_as || !g_str_has_prefix(suite->published_as, "sts-") ||
        g_str_equal(suite->published_as, CLASSIC_SUITE))
        return tasks;
    g_autoptr(GError) error = NULL;
    tasks->classic = suite_load_published(CLASSIC_SUITE, near, &error);
    if (tasks->classic)
        tasks->classic_index = suite_index_new(tasks->classic);
    else
        g_warning("no classic rating, which needs the v3 table: %s", error->message);
    return tasks;
}

void rate_tasks_free(RateTasks *tasks) {
    if (!tasks)
        return;
    json_decref(tasks->plan);
    json_decref(tasks->about);
    suite_index_free(tasks->classic_index);
    suite_free(tasks->classic);
    g_free(tasks);
}

static Request first_request(const RateTasks *tasks, const SuiteItem *item, guint player,
                             const Game *game) {
    return (Request){.game = game,
                     .limit = ((const PlayerSpec *)tasks->players->pdata[player])->limit,
                     .new_game = true,
                     .seed = seed_derive_text(tasks->seed, item->id)};
}

// Folds the answer to a later move of a puzzle into the first.
static void absorb(Answer *whole, Answer *later) {
    whole->time_us += later->time_us;
    whole->nodes += later->nodes;
    effort_add(&whole->effort, &later->effort);
    json_array_extend(whole->transcript, later->transcript);
    if (later->outcome == OUTCOME_MOVE)
        return;
    whole->outcome = later->outcome;
    whole->move = MOVE_NONE;
    g_free(whole->detail);
    whole->detail = g_steal_pointer(&later->detail);
}

// Plays on from the first answer while the solver is right, and adds "played" and "points".
static bool play_line(Crew *crew, guint player, const SuiteItem *item, Game *game, Request *request,
                      Answer *whole, json_t *record, GError **error) {
    json_t *played = json_array();
    field_set(record, "played", played);
    request->new_game = false;
    bool solved = false;
    for (Move move = whole->move; move;) {
        bool listed = move == item->solution[game_plies(game)];
        game_push(game, move);
        json_array_append_new(played, json_string(move_coordinates(move).text));
        solved = game_state(game) == GAME_CHECKMATE ||
                 (listed && game_plies(game) + 1 >= item->solution_length);
        if (solved || !listed)
            break;
        game_push(game, item->solution[game_plies(game)]);
        g_autoptr(Answer) later = crew_play(crew, player, request, error);
        if (!later)
            return false;
        move = later->move;
        absorb(whole, later);
    }
    field_set_int(record, "points", solved ? item->max_points : 0);
    return true;
}

static int points_for(const SuiteItem *item, Move move) {
    return move ? point_table_points(&item->table, move) : 0;
}

static json_t *perform(Crew *crew, guint task, void *data, GError **error) {
    const RateTasks *tasks = data;
    const SuiteItem *item = suite_item(tasks->suite, task / tasks->players->len);
    guint player = task % tasks->players->len;
    g_autoptr(Game) game = game_new(&item->position);
    Request request = first_request(tasks, item, player, game);
    g_autoptr(Answer) answer = crew_play(crew, player, &request, error);
    if (!answer)
        return NULL;

    g_autoptr(json_t) record = suite_item_to_json(item);
    if (item->solution_length == 0)
        field_set_int(record, "points", points_for(item, answer->move));
    else if (!play_line(crew, player, item, game, &request, answer, record, error))
        return NULL;
    const SuiteItem *classic = tasks->classic ? suite_index_find(tasks->classic_index, item) : NULL;
    if (classic)
        field_set_int(record, "classic_points", points_for(classic, answer->move));
    field_set(record, "answer", answer_to_json(answer));
    return g_steal_pointer(&record);
}

Job rate_job(RateTasks *tasks) {
    return (Job){.kind = "rate",
                 .unit = "positions",
                 .tasks = tasks->suite->items->len * tasks->players->len,
                 .tasks_per_unit = tasks->players->len,
                 .players = tasks->players,
                 .plan = tasks->plan,
                 .about = tasks->about,
                 .data = tasks,
                 .perform = perform};
}

char *rate_preview(const RateTasks *tasks) {
    const SuiteItem *item = suite_item(tasks->suite, 0);
    g_autoptr(Game) game = game_new(&item->position);
    Request request = first_request(tasks, item, 0, game);
    return player_spec_preview(tasks->players->pdata[0], &request);
}
