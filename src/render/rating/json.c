#include "render/rating/rating.h"

#include "render/common/diagnosis.h"
#include "render/common/interval.h"
#include "render/common/json_print.h"
#include "render/common/landmarks.h"
#include "render/common/position_json.h"
#include "render/rating/loss.h"
#include "render/rating/tactics.h"

#include <math.h>

static json_t *add_estimate(json_t *json, const Estimate *estimate) {
    field_set_flag(interval_json(json, "elo", estimate->elo, value_rounded), "extrapolated",
                   estimate->extrapolated);
    return json;
}

static json_t *ccrl_json(const Summary *summary) {
    if (!summary_is_ccrl(summary) || !summary_has_elo(summary))
        return json_null();
    json_t *json = add_estimate(json_object(), &summary->estimates.all);
    field_set_real(json, "time_share", summary->estimates.time_share);
    field_set(json, "correction", value_rounded(summary->estimates.correction));
    return json;
}

static void add_figures(json_t *json, const Score *score, const Estimate *estimate) {
    field_set_int(json, "positions", score->positions);
    field_set_int(json, "points", (gint64)score->points.earned);
    field_set_int(json, "max_points", (gint64)score->points.possible);
    field_set_real(json, "percent", score->percent.value);
    field_set_int(json, "best", score->best);
    field_set_real(json, "percent_low", score->percent.low);
    field_set_real(json, "percent_high", score->percent.high);
    field_set_real(json, "percent_standard_error", score->standard_error);
    loss_add_figures(json, score);
    field_set(
        json, "rating",
        add_estimate(json_pack("{so}", "classic", value_rounded(score->classic_rating)), estimate));
}

// `standings` has one for each group, or is NULL.
static json_t *groups_json(const GArray *groups, const ThemeStanding *standings) {
    json_t *array = json_array();
    for (guint i = 0; i < groups->len; i++) {
        const GroupScore *group = group_at(groups, i);
        ThemeStanding standing = standings ? standings[i] : (ThemeStanding){NAN};
        json_t *json = theme_to_json(&group->theme);
        add_figures(json, &group->score, &NO_ESTIMATE);
        field_set_real(json, "expected_percent", 100 * standing.expected);
        field_set_text(json, "verdict", theme_verdict_name(standing.verdict));
        json_array_append_new(array, json);
    }
    return array;
}

static json_t *effort_json(const Summary *summary) {
    const RunEffort *effort = &summary->effort;
    json_t *json = json_object();
    field_set_real(json, "first_try_percent", summary->score.percent.value);
    field_set_real(json, "first_try_legal_percent", effort->first_try_legal_percent);
    field_set_int(json, "attempts", effort->total.attempts);
    field_set_int(json, "illegal_tries", effort->total.illegal_tries);
    field_set_real(json, "illegal_percent", effort->illegal_percent);
    field_set_int(json, "cut_off", effort->total.cut_off);
    field_set_int(json, "filtered", effort->total.filtered);
    field_set_int(json, "forced_answers", effort->forced);
    field_set_int(json, "input_tokens", effort->total.input_tokens);
    field_set_int(json, "cached_tokens", effort->total.cached_tokens);
    field_set_int(json, "output_tokens", effort->total.output_tokens);
    field_set_int(json, "reasoning_tokens", effort->total.reasoning_tokens);
    field_set_flag(json, "tokens_estimated", effort->total.is_estimated);
    field_set(json, "model_versions", texts_json(effort->versions));
    field_set_real(json, "cost", effort->cost);
    field_set_real(json, "cost_per_1000", effort->cost_per_1000);
    return json;
}

static json_t *after_retries_json(const RunEffort *effort) {
    return json_pack("{sI,sf}", "points", (json_int_t)effort->after_retries.earned, "percent",
                     effort_percent_after_retries(effort));
}

static json_t *epochs_json(const Epochs *epochs, const Score *score) {
    json_t *passes = json_array();
    for (guint i = 0; i < epochs->count; i++)
        json_array_append_new(passes, value_real(epochs->pass_percents[i]));
    return json_pack("{si,si,so,so,so}", "count", epochs->count, "answers", score->answers,
                     "pass_at_k", value_real(epochs_pass_percent(epochs)), "pass_at_each_k", passes,
                     "majority_percent", value_real(epochs->majority_percent));
}

static json_t *puzzle_rating_json(const Summary *summary) {
    if (summary->rated_puzzles == 0)
        return json_null();
    json_t *json = interval_json(json_object(), "rating", summary->puzzle_rating, value_rounded);
    field_set_int(json, "puzzles", summary->rated_puzzles);
    return json;
}

json_t *rating_suite_json(const Suite *suite) {
    return json_pack("{so,so,so,si}", "name", value_text(suite->name), "published_as",
                     value_text(suite->published_as), "digest", value_text(suite->digest),
                     "positions", suite->total);
}

json_t *rating_repeatable_json(const Repeats *repeats) {
    return repeats->asked ? json_boolean(repeats->differing == 0) : json_null();
}

json_t *rating_to_json(const Summary *summary) {
    const RatingRun *run = summary->run;
    json_t *json = json_object(), *outcomes = json_object();
    field_set(json, "player",
              run->plan.is_review ? json_pack("{so}", "name", value_text(run->player.name))
                                  : player_info_to_json(&run->player));
    field_set_text(json, "label", run->player.settings.label);
    field_set_text(json, "build", summary->build);
    field_set_text(json, "conditions", summary->conditions);
    field_set(json, "suite", rating_suite_json(run->plan.suite));
    Estimate estimate = summary_estimate(summary, false);
    add_figures(json, &summary->score, &estimate);
    field_set(json_object_get(json, "rating"), "ccrl", ccrl_json(summary));
    field_set_flag(json, "below_random", summary_is_below_random(summary));
    field_set(json, "landmarks", landmarks_json(summary_landmarks(summary)));
    field_set(json, "after_retries",
              run->player.kind == PLAYER_LLM ? after_retries_json(&summary->effort) : json_null());
    field_set_real(json, "random_percent", summary->random_percent);
    field_set(json, "epochs", epochs_json(&summary->epochs, &summary->score));
    field_set(json, "puzzle_rating", puzzle_rating_json(summary));
    field_set_flag(json, "complete", summary->is_complete);
    field_set(json, "repeatable", rating_repeatable_json(&run->repeats));
    tactics_add_json(json, summary);
    loss_add_blunders(json, summary);
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        field_set_int(outcomes, outcome_name(outcome), summary->outcomes[outcome]);
    field_set(json, "outcomes", outcomes);
    field_set_int(json, "faults", summary->faults);
    field_set(json, "llm", run->player.kind == PLAYER_LLM ? effort_json(summary) : json_null());
    field_set_int(json, "jobs", run->jobs);
    field_set(json, "time",
              json_pack("{sf,sf,sf}", "total_s", (double)run->elapsed_ms / 1000, "mean_ms",
                        summary->effort.mean_ms, "median_ms", summary->effort.median_ms));
    field_set(json, "notes", value_texts((const char *const *)summary->notes));
    field_set(json, "themes", groups_json(summary->themes, summary->estimates.themes));
    Diagnosed found = rating_diagnosed(summary);
    diagnosed_add_json(json, &found);
    field_set_flag(json, "concepts_judged", summary->diagnosis.weights.are_known);
    field_set(json, "tags", groups_json(summary->tags, NULL));
    field_set(json, "rating_bands", groups_json(summary->rating_bands, NULL));
    return json;
}

json_t *rating_page_json(const Summary *summary, guint most) {
    const RatingRun *run = summary->run;
    json_t *json = rating_to_json(summary), *answers = json_array();
    for (guint i = 0; i < MIN(run->results->len, most); i++) {
        const Result *result = result_at(run->results, i);
        json_t *answer = question_to_json(run->plan.suite, &result->item);
        if (result->epoch)
            field_set(answer, "id",
                      json_sprintf("%s#%u", field_text(answer, "id", ""), result->epoch + 1));
        field_set(answer, "reply", reply_to_json(result));
        json_array_append_new(answers, answer);
    }
    field_set(json, "answers", answers);
    return json;
}
