#include "rating/run/forecast.h"

#include "rating/summary/conditions.h"

#include <math.h>

static void player_forecast_clear(gpointer data) {
    PlayerForecast *player = data;
    g_free(player->conditions);
    g_free(player->first_request);
}

// Of one answer. A puzzle may end after its first move.
static TrafficRange traffic_of_task(PlayerForecast *player, const Questions *questions,
                                    guint task) {
    g_autoptr(Question) question = question_new(questions, task);
    const PlayerSpec *spec = player_spec_at(questions->players, question->player);
    if (!player->first_request)
        player->first_request = player_spec_preview(spec, &question->request);
    TrafficRange range = traffic_of(spec, &question->request);
    while (question_advance(question)) {
        TrafficRange later = traffic_of(spec, &question->request);
        traffic_add(&range.most, &later.most);
    }
    return range;
}

static double cost_of(const PlayerInfo *player, const Traffic *traffic) {
    return player_cost(player, &(Effort){.input_tokens = llround(traffic->input_tokens),
                                         .output_tokens = llround(traffic->output_tokens)});
}

static void add_costs(PlayerForecast *player) {
    const Traffic *least = &player->traffic.least;
    player->least_cost = cost_of(player->player, least);
    player->most_cost = cost_of(player->player, &player->traffic.most);
    player->cost_of_longer_replies =
        cost_of(player->player, &(Traffic){.output_tokens = least->requests * LONGER_REPLY_TOKENS});
}

// An engine is asked for every move of a puzzle that it solves.
static double thinking_seconds(const PlayerForecast *player, const SuiteItem *item) {
    guint moves = MAX(1, (item->solution_length + 1) / 2);
    return player->movetime_ms ? moves * (double)player->movetime_ms / 1000 : NAN;
}

// A position's epochs follow one another and ask the same, so its traffic is counted once.
static void add_tasks(Forecast *forecast, const Questions *questions, const GArray *tasks) {
    guint players = forecast->players->len, last = G_MAXUINT;
    g_autofree TrafficRange *ranges = g_new0(TrafficRange, players); // in the last position
    for (guint i = 0; i < tasks->len; i++) {
        guint task = g_array_index(tasks, guint, i),
              place = task / players / forecast->plan->epochs;
        if (place != last) {
            forecast->positions++;
            memset(ranges, 0, players * sizeof *ranges);
        }
        last = place;
        PlayerForecast *player = forecast_player(forecast, task % players);
        player->answers++;
        forecast->seconds +=
            thinking_seconds(player, suite_item(forecast->plan->suite, place)) / forecast->jobs;
        TrafficRange *range = &ranges[task % players];
        if (player->calls_model && range->least.requests == 0)
            *range = traffic_of_task(player, questions, task);
        traffic_add(&player->traffic.least, &range->least);
        traffic_add(&player->traffic.most, &range->most);
        player->traffic.assumes_limit = range->assumes_limit;
    }
}

Forecast *forecast_new(const Questions *questions, const JobOutline *outline,
                       const Budget *budget) {
    Forecast *forecast = g_new(Forecast, 1);
    *forecast =
        (Forecast){questions->plan, .stored = outline->stored, .jobs = outline->jobs,
                   .budget = *budget, .players = g_array_new(FALSE, FALSE, sizeof(PlayerForecast))};
    g_array_set_clear_func(forecast->players, player_forecast_clear);
    for (guint i = 0; i < questions->players->len; i++) {
        const PlayerSpec *spec = player_spec_at(questions->players, i);
        PlayerForecast player = {
            &spec->info, conditions_text(&spec->info, suite_item(questions->plan->suite, 0)),
            .movetime_ms = player_is_engine(&spec->info) ? spec->limit.movetime_ms : 0,
            .calls_model = player_calls_model(&spec->info)};
        g_array_append_val(forecast->players, player);
    }
    add_tasks(forecast, questions, outline->tasks);
    for (guint i = 0; i < forecast->players->len; i++)
        forecast->seconds += (double)forecast->plan->games * PLIES_IN_A_GAME *
                             (double)forecast_player(forecast, i)->movetime_ms / 1000 /
                             forecast->players->len / forecast->jobs;
    double requests = 0, pace = budget->requests_per_minute;
    for (guint i = 0; i < forecast->players->len; i++) {
        add_costs(forecast_player(forecast, i));
        requests += forecast_player(forecast, i)->traffic.least.requests;
    }
    forecast->paced_seconds = pace && requests ? 60 * (requests - 1) / pace : NAN;
    return forecast;
}

void forecast_free(Forecast *forecast) {
    if (forecast)
        g_array_unref(forecast->players);
    g_free(forecast);
}
