#include "report/check_report.h"

#include "base/text.h"
#include "suite/audit.h"

static json_t *findings_json(const FindingList *list) {
    json_t *array = json_array();
    for (guint i = 0; i < list->kept->len; i++) {
        const Finding *finding = findings_at(list, i);
        json_array_append_new(array, json_pack("{si ss ss}", "line", (int)finding->line, "kind",
                                               finding->kind, "message", finding->message));
    }
    return array;
}

static void count(json_t *object, const char *key, int more) {
    field_set_int(object, key, field_int(object, key, 0) + more);
}

static json_t *themes_json(const Suite *suite) {
    json_t *themes = json_array();
    for (guint i = 0; i < suite->themes->len; i++) {
        const Theme *theme = g_ptr_array_index(suite->themes, i);
        json_array_append_new(themes, json_pack("{so so}", "id", value_text(theme->id), "title",
                                                value_text(theme->title)));
    }
    for (guint i = 0; i < suite->items->len; i++)
        count(json_array_get(themes, suite_item(suite, i)->theme), "positions", 1);
    return themes;
}

// Adds "fitting" and "rule" to the STS themes, and gives the positions that do not fit.
static json_t *apply_rules(const Suite *suite, json_t *themes) {
    json_t *misfits = json_array();
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        int own = suite_theme(suite, item)->number;
        if (!own)
            continue;
        ThemeSet fitting = suite_item_fitting_themes(item);
        json_t *theme = json_array_get(themes, item->theme);
        count(theme, "fitting", (fitting & theme_bit(own)) != 0);
        field_set_text(theme, "rule", theme_rule_text(own));
        if (fitting & theme_bit(own))
            continue;
        json_t *others = json_array();
        for (int number = 1; number <= STS_THEME_COUNT; number++)
            if (fitting & theme_bit(number))
                json_array_append_new(others, json_sprintf("STS%d", number));
        json_array_append_new(misfits, json_pack("{si so ss so}", "line", (int)item->line, "id",
                                                 value_text(item->id), "theme",
                                                 suite_theme(suite, item)->id, "fits", others));
    }
    return misfits;
}

json_t *check_report_json(const Suite *suite, const char *source, const Findings *findings,
                          bool with_rules) {
    g_autofree char *name = text_line(source);
    json_t *report = json_object(), *themes = themes_json(suite);
    field_set_text(report, "suite", name);
    field_set_text(report, "published_as", suite->published_as);
    field_set_text(report, "digest", suite->digest);
    field_set_int(report, "positions", suite->items->len);
    field_set(report, "themes", themes);
    field_set_int(report, "error_count", findings->errors.count);
    field_set_int(report, "warning_count", findings->warnings.count);
    field_set(report, "errors", findings_json(&findings->errors));
    field_set(report, "warnings", findings_json(&findings->warnings));
    if (with_rules)
        field_set(report, "misfits", apply_rules(suite, themes));
    return report;
}

static int number(const json_t *object, const char *key) {
    return (int)field_int(object, key, 0);
}

static void write_findings(FILE *stream, const json_t *report, const char *key, const char *label) {
    const json_t *list = json_object_get(report, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *finding = json_array_get(list, i);
        fprintf(stream, "%s:%d: %s: %s\n", field_text(report, "suite", ""), number(finding, "line"),
                label, field_text(finding, "message", ""));
    }
    if (json_array_size(list) == FINDINGS_MAX_KEPT)
        fprintf(stream, "Only the first %d %s are listed.\n", FINDINGS_MAX_KEPT, key);
}

static void write_rules(FILE *stream, const json_t *report) {
    const json_t *misfits = json_object_get(report, "misfits");
    for (size_t i = 0; i < json_array_size(misfits); i++) {
        const json_t *misfit = json_array_get(misfits, i), *fits = json_object_get(misfit, "fits");
        fprintf(stream, "%s:%d: note: the best move of %s does not fit the rule of %s; it fits",
                field_text(report, "suite", ""), number(misfit, "line"),
                field_text(misfit, "id", ""), field_text(misfit, "theme", ""));
        for (size_t j = 0; j < json_array_size(fits); j++)
            fprintf(stream, "%s %s", j ? "," : "", json_string_value(json_array_get(fits, j)));
        fputs(json_array_size(fits) ? "\n" : " no other\n", stream);
    }
    fputs("\nBest moves that fit their theme (rule-labelled):\n", stream);
    const json_t *themes = json_object_get(report, "themes");
    if (!field_has(json_array_get(themes, 0), "rule"))
        fputs("  none: only STS themes have rules\n", stream);
    for (size_t i = 0; field_has(json_array_get(themes, i), "rule"); i++) {
        const json_t *theme = json_array_get(themes, i);
        fprintf(stream, "%6s %5d of %d  %s: %s\n", field_text(theme, "id", ""),
                number(theme, "fitting"), number(theme, "positions"),
                field_text(theme, "title", ""), field_text(theme, "rule", ""));
    }
    fputc('\n', stream);
}

static void write_count(FILE *stream, const char *before, int amount, const char *noun) {
    fprintf(stream, "%s%d %s%s", before, amount, noun, amount == 1 ? "" : "s");
}

void check_report_write(FILE *stream, const json_t *report) {
    write_findings(stream, report, "warnings", "warning");
    write_findings(stream, report, "errors", "error");
    if (field_has(report, "misfits"))
        write_rules(stream, report);
    fputs(field_text(report, "suite", ""), stream);
    write_count(stream, ": ", number(report, "positions"), "position");
    write_count(stream, " in ", (int)json_array_size(json_object_get(report, "themes")), "theme");
    write_count(stream, ", ", number(report, "error_count"), "error");
    write_count(stream, ", ", number(report, "warning_count"), "warning");
    fputc('\n', stream);
}
