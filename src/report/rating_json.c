#include "report/rating.h"

#include "report/estimate.h"
#include "report/rating_notes.h"

#include <math.h>

static json_t *rating_json(const Tally *tally) {
    const Estimate *estimate = &tally->estimate;
    json_t *json = json_object();
    field_set(json, "classic", value_rounded(tally_classic_rating(tally)));
    field_set(json, "elo", value_rounded(estimate->known ? estimate->elo : NAN));
    field_set(json, "low", value_rounded(estimate->known ? estimate->low : NAN));
    field_set(json, "high", value_rounded(estimate->known ? estimate->high : NAN));
    field_set_flag(json, "extrapolated", estimate->extrapolated);
    return json;
}

static void add_figures(json_t *json, const Tally *tally) {
    Interval interval = share_interval(&tally->score);
    field_set_int(json, "positions", (gint64)tally->score.count);
    field_set_int(json, "points", (gint64)tally->score.earned);
    field_set_int(json, "max_points", (gint64)tally->score.possible);
    field_set_real(json, "percent", tally_percent(tally));
    field_set_int(json, "best", tally->best);
    field_set_real(json, "percent_low", 100 * interval.low);
    field_set_real(json, "percent_high", 100 * interval.high);
    field_set_real(json, "percent_standard_error", 100 * share_standard_error(&tally->score));
    field_set(json, "rating", rating_json(tally));
}

static json_t *groups_json(const GArray *groups) {
    json_t *array = json_array();
    for (guint i = 0; i < groups->len; i++) {
        const Tally *tally = &g_array_index(groups, Tally, i);
        json_t *json = json_object();
        field_set_text(json, "id", tally->id);
        field_set_text(json, "title", tally->title);
        add_figures(json, tally);
        field_set_real(json, "expected_percent",
                       tally->estimate.known ? 100 * tally->estimate.expected : NAN);
        field_set_text(json, "verdict", estimate_verdict_name(&tally->estimate));
        json_array_append_new(array, json);
    }
    return array;
}

static json_t *effort_json(const Summary *summary) {
    const Effort *effort = &summary->effort;
    json_t *json = json_object();
    field_set_real(json, "first_try_percent", 100 * share_value(&summary->first_try));
    field_set_int(json, "attempts", effort->attempts);
    field_set_int(json, "illegal_tries", effort->illegal_tries);
    field_set_real(json, "illegal_percent",
                   100.0 * effort->illegal_tries / MAX(1, effort->attempts));
    field_set_int(json, "forced_answers", summary->forced);
    field_set_int(json, "input_tokens", effort->input_tokens);
    field_set_int(json, "cached_tokens", effort->cached_tokens);
    field_set_int(json, "output_tokens", effort->output_tokens);
    field_set_int(json, "reasoning_tokens", effort->reasoning_tokens);
    field_set_real(json, "cost", summary_cost(summary));
    return json;
}

json_t *rating_to_json(const Summary *summary) {
    const Suite *suite = summary->suite;
    json_t *json = json_object(), *outcomes = json_object(), *notes = json_array();
    field_set(json, "player", json_deep_copy(summary->player));
    g_autofree char *conditions = rating_conditions(summary);
    field_set_text(json, "conditions", conditions);
    field_set(json, "suite",
              json_pack("{so,so,so,si}", "name", value_text(suite->name), "published_as",
                        value_text(suite->published_as), "digest", value_text(suite->digest),
                        "positions", suite->total));
    add_figures(json, &summary->all);
    field_set_real(json, "random_percent", 100 * share_value(&summary->random_mover));
    field_set_flag(json, "complete", summary_is_complete(summary));
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        field_set_int(outcomes, outcome_name(outcome), summary->outcomes[outcome]);
    field_set(json, "outcomes", outcomes);
    field_set(json, "llm", summary_player_is(summary, "llm") ? effort_json(summary) : json_null());
    field_set_int(json, "jobs", field_int(summary->header, "jobs", 1));
    field_set(json, "time",
              json_pack("{sf,sf,sf}", "total_s", (double)summary->elapsed_ms / 1000, "mean_ms",
                        summary->mean_ms, "median_ms", summary->median_ms));
    g_auto(GStrv) sentences = rating_notes(summary);
    for (char **sentence = sentences; *sentence; sentence++)
        json_array_append_new(notes, value_text(*sentence));
    field_set(json, "notes", notes);
    field_set(json, "themes", groups_json(summary->themes));
    field_set(json, "tags", groups_json(summary->tags));
    field_set(json, "rating_bands", groups_json(summary->rating_bands));
    return json;
}
