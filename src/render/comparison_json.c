#include "render/comparison.h"

#include "render/position_json.h"
#include "render/rating.h"

static void add_difference(json_t *json, const Difference *difference) {
    field_set_int(json, "positions", difference->positions);
    field_set_real(json, "diff_percent", difference->percent);
    field_set_real(json, "low", difference->interval.low);
    field_set_real(json, "high", difference->interval.high);
    field_set_text(json, "verdict", paired_verdict_name(difference->verdict));
}

static json_t *themes_json(const GArray *themes) {
    json_t *list = json_array();
    for (guint i = 0; i < themes->len; i++) {
        const ThemeDifference *theme = &g_array_index(themes, ThemeDifference, i);
        json_t *json = theme_to_json(theme->theme);
        field_set_real(json, "first_percent", theme->first_percent);
        field_set_real(json, "second_percent", theme->second_percent);
        add_difference(json, &theme->difference);
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *changes_json(const Suite *suite, const GArray *changes) {
    json_t *list = json_array();
    for (guint i = 0; i < changes->len; i++) {
        const Pair *pair = pair_at(changes, i);
        json_t *json = question_to_json(suite, &pair->first->item);
        field_set_int(json, "diff_points", pair_gain(pair));
        field_set(json, "first", reply_to_json(pair->first));
        field_set(json, "second", reply_to_json(pair->second));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *side_json(const Summary *side) {
    static const char *const keys[] = {"player", "conditions", "points", "max_points", "percent",
                                       "best",   "outcomes",   "rating", "llm"};
    g_autoptr(json_t) whole = rating_to_json(side);
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(json, keys[i], json_object_get(whole, keys[i]));
    return json;
}

json_t *comparison_to_json(const Comparison *comparison) {
    const RatingRun *first = comparison->sides[0]->run, *second = comparison->sides[1]->run;
    json_t *json = json_object();
    field_set(json, "suite", rating_suite_json(first->plan.suite));
    field_set(json, "first", side_json(comparison->sides[0]));
    field_set(json, "second", side_json(comparison->sides[1]));
    add_difference(json, &comparison->difference);
    field_set_real(json, "detectable_percent", comparison->detectable_percent);
    field_set(json, "elo",
              json_pack("{so,so,so,so}", "diff", value_rounded(comparison->elo.difference), "low",
                        value_rounded(comparison->elo.low), "high",
                        value_rounded(comparison->elo.high), "detectable",
                        value_rounded(comparison->elo.detectable)));
    field_set_flag(json, "early_stop", comparison->early_stop);
    field_set_flag(json, "stopped_early", comparison->stopped_early);
    field_set(json, "planned",
              comparison->planned ? json_integer(comparison->planned) : json_null());
    field_set_flag(json, "complete", comparison->is_complete);
    field_set(json, "warnings", value_texts((const char *const *)comparison->warnings));
    field_set(json, "themes", themes_json(comparison->themes));
    field_set(json, "regressions", changes_json(first->plan.suite, comparison->regressions));
    field_set(json, "improvements", changes_json(first->plan.suite, comparison->improvements));
    field_set(json, "run_files",
              value_texts((const char *[]){first->path,
                                           first->plan.is_comparison ? NULL : second->path, NULL}));
    return json;
}
