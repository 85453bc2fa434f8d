// A comparison as a short comment for a pull request.
#include "render/compare/comparison.h"

#include "render/common/diagnosis.h"
#include "render/common/grid.h"

static void print_sides(FILE *stream, const Comparison *comparison) {
    bool by_loss = comparison->sides[0]->score.has_values;
    g_autoptr(Grid) grid = grid_new((const char *[]){"", "Player", by_loss ? " Loss" : " Score",
                                                     " Faults in positions", "Conditions", NULL});
    for (int i = 0; i < 2; i++) {
        const Summary *side = comparison->sides[i];
        g_autofree char *title = summary_title(side);
        grid_cell(grid, i ? "Second" : "First");
        grid_cell(grid, "%s", title);
        grid_cell(grid, "%.1f%%", side->score.headline.value);
        grid_cell(grid, "%u", side->faults);
        grid_cell(grid, "%s", side->conditions);
    }
    grid_print_apart(stream, grid, true);
}

bool comparison_write_markdown(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Comparison *comparison = data;
    g_autofree char *suite = grid_literal(comparison->sides[0]->run->plan.suite->name, true);
    fprintf(stream, "### Verdict on %s: %s\n\n", suite, comparison_verdict_word(comparison));
    g_auto(GStrv) lines = comparison_headline(comparison);
    for (char **line = lines; *line; line++)
        grid_print_line(stream, "- ", *line, true);
    for (char **warning = comparison->warnings; *warning; warning++)
        grid_print_line(stream, "- Warning: ", *warning, true);
    print_sides(stream, comparison);
    return true;
}
