// What a run would take, worked out without asking any player: the answer to --dry-run.
#pragma once

#include "job/job.h"
#include "player/llm/traffic.h"
#include "rating/run/questions.h"

typedef struct {
    const PlayerInfo *player;
    char *conditions;              // see conditions_text
    guint answers;                 // to be given
    gint64 movetime_ms;            // an engine's; or 0
    bool calls_model;              // without that, the rest is zeros
    char *first_request;           // see player_spec_preview
    TrafficRange traffic;          // of all the answers; the least has only a puzzle's first move
    double least_cost, most_cost;  // see player_cost
    double cost_of_longer_replies; // that LONGER_REPLY_TOKENS more in each first reply add
} PlayerForecast;

enum { LONGER_REPLY_TOKENS = 1000 };

typedef struct {
    const RatingPlan *plan;
    guint positions; // with an answer still to be given
    guint stored;    // answers that the run file has already
    guint jobs;
    double seconds; // the engines' thinking; NaN unless all the players are engines with a time
    double paced_seconds; // the least that --requests-per-minute allows; NaN without it
    Budget budget;
    GArray *players; // PlayerForecast
} Forecast;

// The forecast borrows the plan and the players of `questions`.
Forecast *forecast_new(const Questions *questions, const JobOutline *outline, const Budget *budget);
void forecast_free(Forecast *forecast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forecast, forecast_free)

static inline PlayerForecast *forecast_player(const Forecast *forecast, guint index) {
    return &g_array_index(forecast->players, PlayerForecast, index);
}
