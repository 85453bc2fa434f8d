// A comparison as a short comment for a pull request.
#include "render/compare/comparison.h"

#include "render/common/diagnosis.h"
#include "render/common/grid.h"

static void print_sides(FILE *stream, const Comparison *comparison) {
    g_autoptr(Grid) grid =
        grid_new((const char *[]){"", "Player", " Score", " Faults", "Conditions", NULL});
    for (int i = 0; i < 2; i++) {
        const Summary *side = comparison->sides[i];
        g_autofree char *title = summary_title(side);
        grid_cell(grid, i ? "Second" : "First");
        grid_cell(grid, "%s", title);
        grid_cell(grid, "%.1f%%", side->score.percent.value);
        grid_cell(grid, "%u", side->faults);
        grid_cell(grid, "%s", side->conditions);
    }
    grid_print(stream, grid, true);
}

static void print_item(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void print_item(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values), *literal = grid_literal(text, true);
    va_end(values);
    fprintf(stream, "- %s\n", literal);
}

static void print_figures(FILE *stream, const Comparison *comparison) {
    const Difference *difference = &comparison->difference;
    print_item(stream, "Difference: %+.2f percentage points (95%% interval %+.2f to %+.2f)",
               difference->percent.value, difference->percent.low, difference->percent.high);
    if (isfinite(comparison->elo.difference.value))
        print_item(stream, "Elo: %+ld (95%% interval %+ld to %+ld)",
                   lround(comparison->elo.difference.value), lround(comparison->elo.difference.low),
                   lround(comparison->elo.difference.high));
    if (comparison_elo_dissents(comparison))
        print_item(stream, ELO_DISSENTS);
    if (difference->verdict == PAIRED_INCONCLUSIVE)
        print_item(stream, "This run could have seen a difference of %.1f percentage points.",
                   comparison->detectable_percent);
}

static void print_findings(FILE *stream, const Comparison *comparison) {
    for (guint i = 0; i < comparison->diagnosis.findings; i++) {
        g_autofree char *finding = diagnosis_finding_text(&comparison->diagnosis.concepts[i]);
        print_item(stream, "Finding: %s", finding);
    }
    for (guint i = 0; comparison->themes->len > 1 && i < comparison->themes->len; i++) {
        const ThemeDifference *theme = &g_array_index(comparison->themes, ThemeDifference, i);
        if (theme->difference.verdict != PAIRED_INCONCLUSIVE)
            print_item(stream, "Theme %s is %s: %+.1f percentage points", theme->theme->title,
                       paired_verdict_name(theme->difference.verdict),
                       theme->difference.percent.value);
    }
}

bool comparison_write_markdown(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Comparison *comparison = data;
    g_autofree char *suite = grid_literal(comparison->sides[0]->run->plan.suite->name, true);
    fprintf(stream, "### Verdict on %s: %s\n\n", suite,
            comparison->is_identical ? "identical"
                                     : paired_verdict_name(comparison->difference.verdict));
    print_sides(stream, comparison);
    fputc('\n', stream);
    print_item(stream, "Positions: %u, of which %u got worse and %u better%s",
               comparison->difference.positions, comparison->regressions->len,
               comparison->improvements->len,
               comparison->stopped_early ? " (stopped early)"
               : comparison->is_complete ? ""
                                         : " (the run is incomplete)");
    if (!comparison->is_identical)
        print_figures(stream, comparison);
    print_findings(stream, comparison);
    for (char **warning = comparison->warnings; *warning; warning++)
        print_item(stream, "Warning: %s", *warning);
    return true;
}
