#include "rating/elo/calibration.h"

#include "base/fields.h"
#include "base/resource.h"
#include "base/text.h"
#include "base/text_file.h"
#include "rating/timing/ccrl_standard.h"

#include <math.h>

#define FORMAT_NAME "sts_rating-calibration"
enum { FORMAT_VERSION = 1, MIN_PLAYERS = 2 };
// No figure of a real calibration comes near this.
#define MAX_FIGURE 1e9

static void theme_clear(gpointer theme) {
    g_free(((CalibratedTheme *)theme)->id);
}

Calibration *calibration_new(void) {
    Calibration *calibration = g_new0(Calibration, 1);
    calibration->players = g_array_new(FALSE, TRUE, sizeof(RatedPlayer));
    calibration->themes = g_array_new(FALSE, TRUE, sizeof(CalibratedTheme));
    g_array_set_clear_func(calibration->themes, theme_clear);
    return calibration;
}

void calibration_free(Calibration *calibration) {
    if (!calibration)
        return;
    g_free(calibration->suite_name);
    g_free(calibration->digest);
    g_array_unref(calibration->players);
    g_array_unref(calibration->themes);
    g_free(calibration);
}

static json_t *curve_to_json(const Curve *curve) {
    json_t *terms = json_array();
    for (const Term *term = curve->terms; term < curve->terms + curve->count; term++)
        if (term->weight > 0)
            json_array_append_new(terms,
                                  json_pack("{ss,sf,sf}", "measure", measure_name(term->measure),
                                            "bend", term->bend, "weight", term->weight));
    return json_pack("{sf,so,so*,so*,so*,so*,so*,sf}", "intercept", curve->intercept, "terms",
                     terms, "floor", curve->has_floor ? json_real(curve->floor) : NULL, "halving",
                     curve->halving ? json_real(curve->halving) : NULL, "bottom",
                     curve->halving ? json_real(curve->bottom) : NULL, "ceiling",
                     curve->ceiling ? json_real(curve->ceiling) : NULL, "coverage",
                     curve->coverage == COVERAGE_90 ? json_integer(90) : NULL, "scatter",
                     curve->scatter);
}

static json_t *calibration_to_json(const Calibration *calibration) {
    json_t *players = json_array(), *themes = json_array();
    for (guint i = 0; i < calibration->players->len; i++) {
        const RatedPlayer *player = &g_array_index(calibration->players, RatedPlayer, i);
        json_array_append_new(players,
                              json_pack("{sf,sf,sf}", "score", player->measures[MEASURE_SCORE],
                                        "elo", player->elo, "error", player->error));
    }
    for (guint i = 0; i < calibration->themes->len; i++) {
        const CalibratedTheme *theme = &g_array_index(calibration->themes, CalibratedTheme, i);
        json_array_append_new(themes,
                              json_pack("{so,sf,sf,sf,sf}", "id", value_text(theme->id), "weight",
                                        theme->weight, "offset", theme->curve.offset, "slope",
                                        theme->curve.slope, "scatter", theme->curve.scatter));
    }
    return json_pack("{ss,si,so,so,si,si,si,so,so,so,so}", "format", FORMAT_NAME, "version",
                     FORMAT_VERSION, "suite", value_text(calibration->suite_name), "digest",
                     value_text(calibration->digest), "least_points", calibration->least_points,
                     "most_points", calibration->most_points, "models", calibration->models,
                     "percent_curve", curve_to_json(&calibration->percent), "whole_curve",
                     curve_to_json(&calibration->whole), "themes", themes, "players", players);
}

bool calibration_write(FILE *stream, const void *calibration, G_GNUC_UNUSED GError **error) {
    g_autoptr(json_t) json = calibration_to_json(calibration);
    json_dumpf(json, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
    return true;
}

// The readers note the first key whose value is missing or out of range in `*bad`.
static void require(bool holds, const char *key, const char **bad) {
    if (!holds && !*bad)
        *bad = key;
}

static double read_number(const json_t *json, const char *key, double least, double most,
                          const char **bad) {
    double number = field_real(json, key, NAN);
    require(number >= least && number <= most, key, bad);
    return *bad ? least : number;
}

static const json_t *read_list(const json_t *json, const char *key, size_t least, size_t most,
                               const char **bad) {
    const json_t *list = json_object_get(json, key);
    require(json_is_array(list) && json_array_size(list) >= least && json_array_size(list) <= most,
            key, bad);
    return *bad ? NULL : list;
}

// `measures` is how many of the first measures the curve may use.
static Curve read_curve(const json_t *parent, const char *key, Measure measures, const char **bad) {
    const json_t *json = json_object_get(parent, key);
    require(json_is_object(json), key, bad);
    const json_t *terms = read_list(json, "terms", 1, REGRESSION_MAX_INPUTS, bad);
    Curve curve = {.count = (guint)json_array_size(terms)};
    curve.intercept = read_number(json, "intercept", -MAX_FIGURE, MAX_FIGURE, bad);
    curve.scatter = read_number(json, "scatter", 0, MAX_FIGURE, bad);
    curve.has_floor = field_has(json, "floor");
    if (curve.has_floor)
        curve.floor = read_number(json, "floor", -MAX_FIGURE, MAX_FIGURE, bad);
    if (measures > MEASURE_LEGAL && field_has(json, "halving")) {
        curve.halving = read_number(json, "halving", 1e-6, 1, bad);
        curve.bottom = read_number(json, "bottom", -MAX_FIGURE, MAX_FIGURE, bad);
    }
    if (field_has(json, "ceiling"))
        curve.ceiling = read_number(json, "ceiling", -MAX_FIGURE, MAX_FIGURE, bad);
    curve.coverage = field_int(json, "coverage", 95) == 90 ? COVERAGE_90 : COVERAGE_95;
    for (guint i = 0; i < curve.count; i++) {
        const json_t *stored = json_array_get(terms, i);
        Term *term = &curve.terms[i];
        while (term->measure < measures &&
               !g_str_equal(field_text(stored, "measure", ""), measure_name(term->measure)))
            term->measure++;
        require(term->measure < measures, "measure", bad);
        term->weight = read_number(stored, "weight", 0, MAX_FIGURE, bad);
        term->bend = read_number(stored, "bend", 0, 1, bad);
        require(term->bend == 0 || term->bend >= 1e-6, "bend", bad);
    }
    return curve;
}

static void read_lists(const json_t *json, Calibration *calibration, const char **bad) {
    const json_t *players = read_list(json, "players", MIN_PLAYERS, CALIBRATION_MAX_PLAYERS, bad);
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *stored = json_array_get(players, i);
        RatedPlayer player = {.elo = read_number(stored, "elo", -MAX_FIGURE, MAX_FIGURE, bad)};
        player.error = read_number(stored, "error", 0, MAX_FIGURE, bad);
        player.measures[MEASURE_SCORE] = read_number(stored, "score", 0, 1, bad);
        g_array_append_val(calibration->players, player);
    }
    const json_t *themes = read_list(json, "themes", 0, CALIBRATION_MAX_THEMES, bad);
    for (size_t i = 0; i < json_array_size(themes); i++) {
        const json_t *stored = json_array_get(themes, i);
        CalibratedTheme theme = {g_strdup(field_text(stored, "id", NULL))};
        require(theme.id, "id", bad);
        theme.weight = read_number(stored, "weight", 0, 1, bad);
        theme.curve.offset = read_number(stored, "offset", -MAX_FIGURE, MAX_FIGURE, bad);
        theme.curve.slope = read_number(stored, "slope", THEME_MIN_SLOPE, MAX_FIGURE, bad);
        theme.curve.scatter = read_number(stored, "scatter", 0, 1, bad);
        g_array_append_val(calibration->themes, theme);
    }
}

static Calibration *parse(const char *text, const char *path, GError **error) {
    json_error_t fault;
    g_autoptr(json_t) json = json_loads(text, 0, &fault);
    if (!json)
        return refuse_null(error, ERROR_INPUT, "%s:%d: not a file that `calibrate -o` wrote: %s",
                           path, fault.line, fault.text);
    if (!g_str_equal(field_text(json, "format", ""), FORMAT_NAME))
        return refuse_null(error, ERROR_INPUT, "%s is not a file that `calibrate -o` wrote", path);
    if (field_int(json, "version", 0) != FORMAT_VERSION)
        return refuse_null(error, ERROR_INPUT,
                           "%s is not a calibration of version %d; update sts_rating, or run "
                           "`calibrate` again",
                           path, FORMAT_VERSION);
    const char *bad = NULL;
    g_autoptr(Calibration) calibration = calibration_new();
    calibration->suite_name = text_excerpt(field_text(json, "suite", "another suite"), 200);
    calibration->digest = g_strdup(field_text(json, "digest", NULL));
    require(calibration->digest, "digest", &bad);
    calibration->least_points = (int)read_number(json, "least_points", 1, SUITE_MAX_POINTS, &bad);
    calibration->most_points = (int)read_number(json, "most_points", 1, SUITE_MAX_POINTS, &bad);
    calibration->models = (guint)read_number(json, "models", 0, CALIBRATION_MAX_PLAYERS, &bad);
    calibration->percent = read_curve(json, "percent_curve", MEASURE_SCORE + 1, &bad);
    calibration->whole = read_curve(json, "whole_curve", MEASURE_COUNT, &bad);
    read_lists(json, calibration, &bad);
    if (bad)
        return refuse_null(error, ERROR_INPUT,
                           "%s: \"%s\" is missing or out of range; run `calibrate` again", path,
                           bad);
    return g_steal_pointer(&calibration);
}

Calibration *calibration_load(const char *path, GError **error) {
    g_autofree char *text = small_file_read(path, error);
    return text ? parse(text, path, error) : NULL;
}

const Calibration *calibration_built_in(const Suite *suite) {
    static GData *parsed;
    g_autofree char *path = suite->published_as
                                ? g_strdup_printf("epd/calibration/%s.json", suite->published_as)
                                : NULL;
    const char *text = path ? resource_text(path, NULL) : NULL;
    if (!text)
        return NULL;
    Calibration *calibration = g_datalist_get_data(&parsed, path);
    if (!calibration) {
        calibration = parse(text, path, NULL);
        g_assert(calibration);
        calibration->scale = g_str_equal(suite->published_as, CCRL_SUITE) ? ELO_CCRL : ELO_LADDER;
        g_datalist_set_data(&parsed, path, calibration);
    }
    return g_str_equal(calibration->digest, suite->digest) ? calibration : NULL;
}

bool calibration_check_item(const Calibration *calibration, const SuiteItem *item, GError **error) {
    return (item->max_points >= calibration->least_points &&
            item->max_points <= calibration->most_points) ||
           refuse(error, ERROR_INPUT,
                  "the calibration was not made for positions worth %d points; check --maxpoint",
                  item->max_points);
}

bool calibration_check_suite(const Calibration *calibration, const Suite *suite, GError **error) {
    if (!g_str_equal(calibration->digest, suite->digest))
        return refuse(error, ERROR_INPUT,
                      "the calibration was made for other positions or points (%s) than %s has; "
                      "name that suite with -f, or calibrate this one",
                      calibration->suite_name, suite->name);
    for (guint i = 0; calibration->themes->len > 0 && i < suite->themes->len; i++) {
        const Theme *theme = suite->themes->pdata[i];
        if (!calibration_theme(calibration, theme->id))
            return refuse(error, ERROR_INPUT,
                          "the calibration's runs had no position of the theme %s; use the same "
                          "--filter, --limit and --seed as they did",
                          theme->id);
    }
    for (guint i = 0; i < suite->items->len; i++)
        if (!calibration_check_item(calibration, suite_item(suite, i), error))
            return false;
    return true;
}

const CalibratedTheme *calibration_theme(const Calibration *calibration, const char *id) {
    for (guint i = 0; i < calibration->themes->len; i++)
        if (g_str_equal(g_array_index(calibration->themes, CalibratedTheme, i).id, id))
            return &g_array_index(calibration->themes, CalibratedTheme, i);
    return NULL;
}
