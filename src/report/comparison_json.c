#include "report/comparison.h"

#include "report/position_json.h"
#include "report/rating.h"

#include <math.h>

static void add_difference(json_t *json, const Share *gains, PairedTest test) {
    Interval interval = paired_interval(gains, test);
    field_set_int(json, "positions", (gint64)gains->count);
    field_set_real(json, "diff_percent", 100 * share_value(gains));
    field_set_real(json, "low", 100 * interval.low);
    field_set_real(json, "high", 100 * interval.high);
    field_set_text(json, "verdict", paired_verdict_name(paired_verdict(gains, test)));
}

// What a difference is worth on the calibration's curve, half way between the two players.
static json_t *in_elo(const Comparison *comparison, double difference) {
    const Summary *first = comparison->sides[0];
    double middle = tally_percent(&first->all) + 50 * share_value(&comparison->gains);
    double elo = summary_elo_at(first, fmin(100, middle + 50 * difference)) -
                 summary_elo_at(first, fmax(0, middle - 50 * difference));
    return value_rounded(elo);
}

static json_t *elo_json(const Comparison *comparison, double detectable) {
    Interval interval = paired_interval(&comparison->gains, comparison->test);
    return json_pack("{so,so,so,so}", "diff", in_elo(comparison, share_value(&comparison->gains)),
                     "low", in_elo(comparison, interval.low), "high",
                     in_elo(comparison, interval.high), "detectable",
                     in_elo(comparison, detectable));
}

// Bonferroni's correction: the chance of a false verdict is shared among the themes.
static json_t *themes_json(const Comparison *comparison) {
    const Summary *first = comparison->sides[0];
    g_autofree Share *gains = g_new0(Share, first->suite->themes->len);
    g_autofree double *before = g_new0(double, first->suite->themes->len);
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const Pair *pair = &g_array_index(comparison->pairs, Pair, i);
        const SuiteItem *item = &pair->first->item;
        share_add(&gains[item->theme], pair->second->points - pair->first->points,
                  item->max_points);
        before[item->theme] += pair->first->points;
    }
    PairedTest test = {comparison->test.alpha / first->themes->len, comparison->test.sequential};
    json_t *themes = json_array();
    for (guint i = 0; i < first->suite->themes->len; i++) {
        if (gains[i].count == 0)
            continue;
        const Theme *theme = first->suite->themes->pdata[i];
        json_t *json = json_object();
        field_set_text(json, "id", theme->id);
        field_set_text(json, "title", theme->title);
        field_set_real(json, "first_percent", 100 * before[i] / gains[i].possible);
        field_set_real(json, "second_percent",
                       100 * (before[i] + gains[i].earned) / gains[i].possible);
        add_difference(json, &gains[i], test);
        json_array_append_new(themes, json);
    }
    return themes;
}

static json_t *changes_json(const Comparison *comparison, int sign) {
    g_autoptr(GArray) changes = comparison_changes(comparison, sign);
    json_t *list = json_array();
    for (guint i = 0; i < changes->len; i++) {
        const Pair *pair = &g_array_index(changes, Pair, i);
        json_t *json = question_to_json(comparison->sides[0]->suite, &pair->first->item);
        field_set_int(json, "diff_points", pair->second->points - pair->first->points);
        field_set(json, "first", reply_to_json(pair->first));
        field_set(json, "second", reply_to_json(pair->second));
        json_array_append_new(list, json);
    }
    return list;
}

static json_t *side_json(const json_t *whole) {
    static const char *const keys[] = {"player", "conditions", "points", "max_points", "percent",
                                       "best",   "outcomes",   "rating", "llm"};
    json_t *json = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(json, keys[i], json_object_get(whole, keys[i]));
    return json;
}

json_t *comparison_to_json(const Comparison *comparison) {
    const Share *gains = &comparison->gains;
    bool is_short = gains->count < comparison->planned;
    bool stopped = is_short && comparison->test.sequential &&
                   paired_verdict(gains, comparison->test) != PAIRED_INCONCLUSIVE;
    double detectable = paired_detectable(gains, comparison->test);
    g_autoptr(json_t) first = rating_to_json(comparison->sides[0]);
    g_autoptr(json_t) second = rating_to_json(comparison->sides[1]);
    json_t *json = json_pack("{sO}", "suite", json_object_get(first, "suite"));
    field_set(json, "first", side_json(first));
    field_set(json, "second", side_json(second));
    add_difference(json, gains, comparison->test);
    field_set_real(json, "detectable_percent", 100 * detectable);
    field_set(json, "elo", elo_json(comparison, detectable));
    field_set_flag(json, "early_stop", comparison->test.sequential);
    field_set_flag(json, "stopped_early", stopped);
    field_set(json, "planned",
              comparison->planned ? json_integer(comparison->planned) : json_null());
    field_set_flag(json, "complete", stopped || (!is_short && !comparison->lacks_answers));
    field_set(json, "warnings", comparison_warnings(comparison));
    field_set(json, "themes", themes_json(comparison));
    field_set(json, "regressions", changes_json(comparison, -1));
    field_set(json, "improvements", changes_json(comparison, 1));
    return json;
}
