#include "render/rating/forecast.h"

#include "base/text.h"

#include <math.h>

static void print_duration(FILE *stream, const char *before, double seconds) {
    gint64 whole = (gint64)ceil(seconds - 1e-6);
    fprintf(stream, "Duration: %s %02" G_GINT64_FORMAT "h:%02dm:%02ds", before, whole / 3600,
            (int)(whole / 60 % 60), (int)(whole % 60));
}

static void print_cost(FILE *stream, const PlayerForecast *player) {
    if (isnan(player->least_cost)) {
        fputs("Cost: give --price-in and --price-out to see it\n", stream);
        return;
    }
    int digits = player->least_cost < 1 ? 4 : 2;
    fprintf(stream, "Cost: $%.*f to $%.*f; every %d tokens in a first reply add $%.*f\n", digits,
            player->least_cost, digits, player->most_cost, LONGER_REPLY_TOKENS, digits,
            player->cost_of_longer_replies);
}

static void print_traffic(FILE *stream, const PlayerForecast *player) {
    const Traffic *least = &player->traffic.least, *most = &player->traffic.most;
    fprintf(stream, "Requests: %.0f to %.0f\n", least->requests, most->requests);
    fprintf(stream, "Input tokens: about %.0f, and up to %.0f\n", least->input_tokens,
            most->input_tokens);
    fprintf(stream, "Output tokens: %.0f to %.0f\n", least->output_tokens, most->output_tokens);
    print_cost(stream, player);
    fputs("The low figures are for one short reply each, and the high ones for every try at full "
          "length.\n",
          stream);
    if (player->traffic.assumes_limit)
        fprintf(stream, "Without --max-tokens, full length is taken to be %d tokens.\n",
                ASSUMED_REPLY_TOKENS);
}

static void print_player(FILE *stream, const Forecast *forecast, const PlayerForecast *player) {
    g_autofree char *suite = text_line(forecast->plan->suite->name);
    fprintf(stream, "%s would be asked %u position%s of %s", player->player->name,
            forecast->positions, forecast->positions == 1 ? "" : "s", suite);
    if (forecast->plan->epochs > 1)
        fprintf(stream, ", for %u answers in %u epochs", player->answers, forecast->plan->epochs);
    fprintf(stream, ".\n%s%s", player->conditions, *player->conditions ? "\n" : "");
    if (player->movetime_ms)
        fprintf(stream, "Time per position: %.3f s%s\n", (double)player->movetime_ms / 1000,
                forecast->plan->has_reference_time ? ", which --getrating chose for this CPU"
                : forecast->plan->is_ccrl          ? ", which --ccrl chose for this CPU and engine"
                                                   : "");
    else if (player_is_engine(player->player))
        fputs("Time per position: unknown, since the limit is not a time\n", stream);
    if (player->calls_model && player->answers)
        print_traffic(stream, player);
}

// The figures come last, where they stay on the screen.
void forecast_print_text(FILE *stream, const Forecast *forecast) {
    for (guint i = 0; i < forecast->players->len; i++) {
        const char *request = forecast_player(forecast, i)->first_request;
        g_autofree char *shown = request ? text_block(request) : NULL;
        if (shown)
            fprintf(stream, "The first request:\n\n%s\n\n", shown);
    }
    for (guint i = 0; i < forecast->players->len; i++) {
        print_player(stream, forecast, forecast_player(forecast, i));
        fputs(forecast->players->len > 1 ? "\n" : "", stream);
    }
    if (forecast->plan->games)
        fprintf(stream, "Then they would play up to %u games.\n", forecast->plan->games);
    if (forecast->stored)
        fprintf(stream, "Left out, because the run file has them: %u answers\n", forecast->stored);
    if (!isnan(forecast->seconds)) {
        print_duration(
            stream, forecast->plan->suite->is_puzzles || forecast->plan->games ? "up to" : "about",
            forecast->seconds);
        fprintf(stream, " with -j %u\n", forecast->jobs);
    } else if (!isnan(forecast->paced_seconds)) {
        print_duration(stream, "at least", forecast->paced_seconds);
        fprintf(stream, " at %g requests a minute\n", forecast->budget.requests_per_minute);
    }
    if (forecast->budget.max_cost)
        fprintf(stream, "--max-cost would stop the run at $%g.\n", forecast->budget.max_cost);
}

static json_t *traffic_json(const Traffic *traffic) {
    return json_pack("{so,so,so}", "requests", value_rounded(traffic->requests), "input_tokens",
                     value_rounded(traffic->input_tokens), "output_tokens",
                     value_rounded(traffic->output_tokens));
}

static json_t *player_json(const PlayerForecast *player) {
    json_t *json = json_pack("{s{so}}", "player", "name", value_text(player->player->name));
    field_set_text(json, "conditions", player->conditions);
    field_set_int(json, "answers", player->answers);
    field_set(json, "movetime_ms", value_rounded(player->movetime_ms ? player->movetime_ms : NAN));
    field_set_text(json, "request", player->first_request);
    if (!player->calls_model)
        return json;
    field_set(json, "input_tokens", value_rounded(player->traffic.least.input_tokens));
    field_set(json, "least", traffic_json(&player->traffic.least));
    field_set(json, "most", traffic_json(&player->traffic.most));
    field_set_flag(json, "assumes_limit", player->traffic.assumes_limit);
    field_set(json, "cost",
              json_pack("{so,so}", "low", value_real(player->least_cost), "high",
                        value_real(player->most_cost)));
    return json;
}

json_t *forecast_to_json(const Forecast *forecast) {
    json_t *json = player_json(forecast_player(forecast, 0));
    if (forecast->plan->is_comparison)
        json = json_pack("{so,so}", "first", json, "second",
                         player_json(forecast_player(forecast, 1)));
    field_set_int(json, "positions", forecast->positions);
    field_set_int(json, "games", forecast->plan->games);
    field_set_int(json, "epochs", forecast->plan->epochs);
    field_set_int(json, "stored_answers", forecast->stored);
    field_set_int(json, "jobs", forecast->jobs);
    field_set_real(json, "duration_s",
                   isnan(forecast->seconds) ? forecast->paced_seconds : forecast->seconds);
    return json;
}
