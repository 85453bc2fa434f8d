#include "render/compare/history.h"

#include "render/common/interval.h"
#include "render/compare/comparison.h"
#include "render/rating/rating.h"

static json_t *contrast_json(const Contrast *contrast) {
    json_t *json = json_object(), *concepts = json_array();
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        json_t *concept = json_pack("{ss}", "id", concept_id(i));
        interval_json(concept, "effect", interval_in_percent(contrast->concepts[i].effect),
                      value_real);
        field_set_text(concept, "verdict", concept_verdict_name(contrast->verdicts[i]));
        json_array_append_new(concepts, concept);
    }
    difference_add_json(json, &contrast->score);
    field_set(json, "concepts", concepts);
    return json;
}

static json_t *step_json(const HistoryStep *step) {
    json_t *json = contrast_json(step->contrast);
    field_set_int(json, "from", step->from + 1);
    field_set_int(json, "to", step->to + 1);
    field_set_text(json, "finding", step->sentence);
    return json;
}

static json_t *build_json(const History *history, guint index) {
    const HistoryBuild *build = history_build(history, index);
    json_t *json = rating_to_json(build->summary);
    field_set_int(json, "number", index + 1);
    field_set_text(json, "run_file", build->summary->run->path);
    field_set(json, "to_previous", index ? contrast_json(&build->to_previous) : json_null());
    field_set(json, "to_first", index ? contrast_json(&build->to_first) : json_null());
    return json;
}

json_t *history_to_json(const History *history) {
    json_t *json = json_object(), *builds = json_array(), *steps = json_array();
    for (guint i = 0; i < history->builds->len; i++)
        json_array_append_new(builds, build_json(history, i));
    for (guint i = 0; i < history->steps->len; i++)
        json_array_append_new(steps, step_json(&g_array_index(history->steps, HistoryStep, i)));
    field_set(json, "suite",
              rating_suite_json(history_build(history, 0)->summary->run->plan.suite));
    field_set(json, "steps", steps);
    field_set(json, "drift", history->drift.sentence ? step_json(&history->drift) : json_null());
    field_set_real(json, "detectable_percent", history->detectable_percent);
    field_set(json, "notes", value_texts((const char *const *)history->notes));
    field_set(json, "builds", builds);
    return json;
}
