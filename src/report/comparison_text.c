#include "report/comparison.h"

#include "base/text.h"

enum { CHANGES_LISTED = 10, LABEL_WIDTH = 40 };

static double figure(const json_t *object, const char *key) {
    return field_real(object, key, 0);
}

static void print_side(FILE *stream, const char *label, const json_t *side) {
    g_autofree char *name = text_line(field_text(json_object_get(side, "player"), "name", ""));
    const char *conditions = field_text(side, "conditions", "");
    fprintf(stream, "%-7s %5.1f%%  %s", label, figure(side, "percent"), name);
    fprintf(stream, "%s%s%s\n", *conditions ? " (" : "", conditions, *conditions ? ")" : "");
    const char *outcome;
    json_t *count;
    json_object_foreach(json_object_get(side, "outcomes"), outcome, count) {
        if (!g_str_equal(outcome, "move") && json_integer_value(count) > 0)
            fprintf(stream, "%16s%s: %.0f, scored as 0\n", "", outcome, json_number_value(count));
    }
}

static void print_extent(FILE *stream, const json_t *report) {
    g_autofree char *suite = text_line(field_text(json_object_get(report, "suite"), "name", ""));
    fprintf(stream, "Positions of %s: %.0f", suite, figure(report, "positions"));
    if (field_flag(report, "stopped_early"))
        fprintf(stream, " of %.0f (stopped early)", figure(report, "planned"));
    if (!field_flag(report, "complete"))
        fprintf(stream, " of %.0f (the run is incomplete)", figure(report, "planned"));
    fputs("\n\n", stream);
}

static void print_verdict(FILE *stream, const json_t *report) {
    const json_t *elo = json_object_get(report, "elo");
    bool has_elo = json_is_number(json_object_get(elo, "diff"));
    const char *verdict = field_text(report, "verdict", "");
    fprintf(stream, "Difference: %+.2f percentage points (95%% interval %+.2f to %+.2f)\n",
            figure(report, "diff_percent"), figure(report, "low"), figure(report, "high"));
    if (has_elo)
        fprintf(stream, "Elo: %+.0f (95%% interval %+.0f to %+.0f)\n", figure(elo, "diff"),
                figure(elo, "low"), figure(elo, "high"));
    if (!g_str_equal(verdict, paired_verdict_name(PAIRED_INCONCLUSIVE))) {
        fprintf(stream, "Verdict: %s. The second player is %s than the first.\n", verdict, verdict);
        return;
    }
    fprintf(stream, "Verdict: %s.\nThis run could have seen a difference of %.1f percentage points",
            verdict, figure(report, "detectable_percent"));
    if (has_elo)
        fprintf(stream, " (%.0f Elo)", figure(elo, "detectable"));
    fputs(".\nFor a smaller one, play games: sts_rating match -e NEW -e OLD --sprt 0,10 "
          "--random-plies 4\n",
          stream);
}

static void print_label(FILE *stream, const char *label) {
    g_autofree char *shown = text_excerpt(label, LABEL_WIDTH - 1);
    fprintf(stream, "%s%*s", shown, LABEL_WIDTH - (int)g_utf8_strlen(shown, -1), "");
}

static void print_themes(FILE *stream, const json_t *themes) {
    if (json_array_size(themes) < 2)
        return;
    fprintf(stream, "\n%-*s First Second Change  Interval for %zu tests\n", LABEL_WIDTH, "Theme",
            json_array_size(themes));
    for (size_t i = 0; i < json_array_size(themes); i++) {
        const json_t *theme = json_array_get(themes, i);
        const char *id = field_text(theme, "id", ""), *title = field_text(theme, "title", "");
        const char *verdict = field_text(theme, "verdict", "");
        g_autofree char *label = g_strdup_printf("%-5s %s", id, strcmp(id, title) ? title : "");
        print_label(stream, label);
        fprintf(stream, "%6.1f %6.1f %+6.1f  ", figure(theme, "first_percent"),
                figure(theme, "second_percent"), figure(theme, "diff_percent"));
        if (figure(theme, "high") - figure(theme, "low") < 200)
            fprintf(stream, "%+6.1f to %+6.1f", figure(theme, "low"), figure(theme, "high"));
        else
            fputs("too few positions", stream);
        if (!g_str_equal(verdict, paired_verdict_name(PAIRED_INCONCLUSIVE)))
            fprintf(stream, "  %s", verdict);
        fputc('\n', stream);
    }
}

static char *reply_text(const json_t *reply) {
    return g_strdup_printf("%s (%.0f)", field_text(reply, "san", field_text(reply, "outcome", "")),
                           figure(reply, "points"));
}

static void print_changes(FILE *stream, const char *heading, const json_t *changes) {
    size_t count = json_array_size(changes);
    fprintf(stream, "\n%s: %zu", heading, count);
    if (count > CHANGES_LISTED)
        fprintf(stream, ", of which the %d largest", CHANGES_LISTED);
    fputc('\n', stream);
    for (size_t i = 0; i < MIN(count, CHANGES_LISTED); i++) {
        const json_t *change = json_array_get(changes, i);
        g_autofree char *id = text_excerpt(field_text(change, "id", ""), 80);
        g_autofree char *was = reply_text(json_object_get(change, "first"));
        g_autofree char *is = reply_text(json_object_get(change, "second"));
        fprintf(stream, "  %-11s -> %-11s %s\n", was, is, id);
    }
}

void comparison_print_text(FILE *stream, const json_t *report) {
    print_side(stream, "First:", json_object_get(report, "first"));
    print_side(stream, "Second:", json_object_get(report, "second"));
    print_extent(stream, report);
    print_verdict(stream, report);
    print_themes(stream, json_object_get(report, "themes"));
    print_changes(stream, "Regressions", json_object_get(report, "regressions"));
    print_changes(stream, "Improvements", json_object_get(report, "improvements"));
}
