#include "render/compare/comparison.h"

#include "render/common/diagnosis.h"
#include "render/common/interval.h"
#include "render/common/json_print.h"
#include "render/common/position_json.h"
#include "render/page/page.h"
#include "render/rating/rating.h"

void difference_add_json(json_t *json, const Difference *difference) {
    field_set_int(json, "positions", difference->positions);
    interval_json(json, "diff_percent", difference->percent, value_real);
    field_set_text(json, "verdict", paired_verdict_name(difference->verdict));
}

static json_t *themes_json(const GArray *themes) {
    json_t *list = json_array();
    for (guint i = 0; i < themes->len; i++) {
        const ThemeDifference *theme = &g_array_index(themes, ThemeDifference, i);
        json_t *json = theme_to_json(theme->theme);
        field_set_real(json, "first_percent", theme->first_percent);
        field_set_real(json, "second_percent", theme->second_percent);
        difference_add_json(json, &theme->difference);
        json_array_append_new(list, json);
    }
    return list;
}

typedef struct {
    const Suite *suite;
    const GArray *pairs;
} Changes;

static json_t *change_json(guint index, const void *data) {
    const Changes *changes = data;
    const Pair *pair = pair_at(changes->pairs, index);
    json_t *json = pair_to_json(changes->suite, pair);
    field_set_int(json, "evaluation_lost", pair->evaluation_lost);
    return json;
}

static json_t *side_json(const Summary *side) {
    static const char *const keys[] = {"player",        "conditions",
                                       "points",        "max_points",
                                       "percent",       "best",
                                       "outcomes",      "rating",
                                       "epochs",        "puzzle_rating",
                                       "llm",           "label",
                                       "build",         "repeatable",
                                       "mates",         "faults",
                                       "after_retries", "weights",
                                       "defects",       "loss",
                                       "blunders",      "illegal_first_tries",
                                       "blunder_kinds"};
    g_autoptr(json_t) whole = rating_to_json(side);
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(json, keys[i], json_object_get(whole, keys[i]));
    return json;
}

static json_t *search_json(const SearchShift *shift) {
    static const char *const kinds[] = {NULL, "search", "evaluation"};
    if (!shift->is_of_engines)
        return json_null();
    json_t *json = json_pack("{ss?,so}", "kind", kinds[shift->kind], "evaluated_otherwise_percent",
                             value_real(100 * shift->evaluated_otherwise));
    for (guint i = 0; i < SHIFT_GROUPS; i++) {
        const SearchChange *change = &shift->of[i];
        field_set(json, search_group_name(i),
                  json_pack("{si,so,so,so,so,so}", "positions", change->positions, "depth",
                            value_real(change->depth), "score", value_real(change->score),
                            "nodes_percent", value_real(change->nodes_percent), "time_percent",
                            value_real(change->time_percent), "speed_percent",
                            value_real(change->speed_percent)));
    }
    return json;
}

static void add_verdict(json_t *json, const Comparison *comparison) {
    const MatchSummary *match = comparison->games.match;
    field_set_text(json, "verdict", paired_verdict_name(comparison->verdict));
    field_set_text(json, "points_verdict", paired_verdict_name(comparison->difference.verdict));
    field_set_text(json, "basis", match ? "games" : "points");
    field_set_int(json, "games", match ? match->games : 0);
    field_set_int(json, "game_faults", match ? match->fault_count : 0);
    json_t *elo = match ? interval_json(json_object(), "diff", comparison->games.elo, value_rounded)
                        : json_null();
    if (match)
        field_set(elo, "detectable", value_rounded(match->sprt->plan.elo1));
    field_set(json, "elo", elo);
}

static json_t *figures_json(const Comparison *comparison) {
    const RatingRun *first = comparison->sides[0]->run, *second = comparison->sides[1]->run;
    json_t *json = json_object();
    field_set(json, "suite", rating_suite_json(first->plan.suite));
    field_set(json, "first", side_json(comparison->sides[0]));
    field_set(json, "second", side_json(comparison->sides[1]));
    difference_add_json(json, &comparison->difference);
    field_set(
        json, "loss",
        comparison->sides[0]->score.has_values
            ? interval_json(json_object(), "diff", comparison->difference.headline, value_real)
            : json_null());
    field_set_flag(json, "identical", comparison->is_identical);
    field_set_real(json, "detectable_percent", comparison->detectable_percent);
    add_verdict(json, comparison);
    field_set_flag(json, "early_stop", comparison->early_stop);
    field_set_flag(json, "stopped_early", comparison->stopped_early);
    field_set(json, "planned",
              comparison->planned ? json_integer(comparison->planned) : json_null());
    field_set_flag(json, "complete", comparison->is_complete);
    field_set(json, "repeatable", rating_repeatable_json(&comparison->repeats));
    field_set(json, "warnings", value_texts((const char *const *)comparison->warnings));
    Diagnosed found = comparison_diagnosed(comparison);
    diagnosed_add_json(json, &found);
    field_set(json, "search", search_json(&comparison->search));
    field_set(json, "themes", themes_json(comparison->themes));
    field_set_int(json, "regression_count", comparison->regressions->len);
    field_set_int(json, "improvement_count", comparison->improvements->len);
    field_set(json, "run_files",
              value_texts((const char *[]){first->path,
                                           first->plan.is_comparison ? NULL : second->path, NULL}));
    return json;
}

// Fills the first two of `lists`, which borrow `changes`.
static void list_changes(const Comparison *comparison, Changes *changes, LongList *lists) {
    for (int i = 0; i < 2; i++) {
        changes[i] = (Changes){comparison->sides[0]->run->plan.suite,
                               i ? comparison->improvements : comparison->regressions};
        lists[i] = (LongList){i ? "improvements" : "regressions", changes[i].pairs->len,
                              change_json, &changes[i]};
    }
}

void comparison_print_json(FILE *stream, const Comparison *comparison) {
    Changes changes[2];
    LongList lists[3] = {0};
    list_changes(comparison, changes, lists);
    json_print(stream, figures_json(comparison), lists);
}

json_t *comparison_page_json(const Comparison *comparison) {
    Changes changes[2];
    LongList lists[2];
    list_changes(comparison, changes, lists);
    json_t *json = figures_json(comparison);
    g_auto(GStrv) headline = comparison_headline(comparison);
    field_set(json, "headline", value_texts((const char *const *)headline));
    for (int i = 0; i < 2; i++)
        field_set(json, lists[i].key, long_list_start(&lists[i], PAGE_MAX_POSITIONS / 2));
    return json;
}
