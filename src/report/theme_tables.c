#include "report/theme_tables.h"

#include "base/text.h"
#include "report/estimate.h"
#include "report/grid.h"

#include <math.h>

enum { LABEL_COLUMNS = 8, FIGURE_COLUMNS = 6, EXTREMES = 5, TITLE_COLUMNS = 40, CELL_BYTES = 24 };
enum { ROW_ID, ROW_POSITIONS, ROW_BEST, ROW_SCORE, ROW_PERCENT, ROW_RATING, ROW_COUNT };

typedef struct {
    char cells[ROW_COUNT][CELL_BYTES];
    int width;
} Column;

static const Tally *tally_at(const GArray *tallies, guint index) {
    return &g_array_index(tallies, Tally, index);
}

static Column column_of(const Tally *tally) {
    Column column = {.width = FIGURE_COLUMNS};
    g_snprintf(column.cells[ROW_ID], CELL_BYTES, tally->number ? "STS%d" : "ALL", tally->number);
    g_snprintf(column.cells[ROW_POSITIONS], CELL_BYTES, "%.0f", tally->score.count);
    g_snprintf(column.cells[ROW_BEST], CELL_BYTES, "%u", tally->best);
    g_snprintf(column.cells[ROW_SCORE], CELL_BYTES, "%.0f", tally->score.earned);
    g_snprintf(column.cells[ROW_PERCENT], CELL_BYTES, "%.1f", tally_percent(tally));
    g_snprintf(column.cells[ROW_RATING], CELL_BYTES, "%.0f", tally_classic_rating(tally));
    for (int row = 0; row < ROW_COUNT; row++)
        column.width = MAX(column.width, (int)strlen(column.cells[row]));
    return column;
}

static void print_sts_table(FILE *stream, const Summary *summary) {
    static const char *const labels[] = {"STS ID", "NumPos",   "BestCnt",
                                         "Score",  "Score(%)", "Rating"};
    int rows = isnan(tally_classic_rating(&summary->all)) ? ROW_RATING : ROW_COUNT;
    fputc('\n', stream);
    for (int row = 0; row < rows; row++) {
        fprintf(stream, "%*s", LABEL_COLUMNS, labels[row]);
        for (guint i = 0; i <= summary->themes->len; i++) {
            Column column =
                column_of(i < summary->themes->len ? tally_at(summary->themes, i) : &summary->all);
            fprintf(stream, " %*s", column.width, column.cells[row]);
        }
        fputc('\n', stream);
    }
}

static int by_percent(gconstpointer first, gconstpointer second, gpointer direction) {
    double a = tally_percent(first), b = tally_percent(second);
    return GPOINTER_TO_INT(direction) * ((a > b) - (a < b));
}

static void print_extremes(FILE *stream, const GArray *themes, const char *heading, int direction) {
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Tally));
    g_array_append_vals(sorted, themes->data, themes->len);
    g_array_sort_with_data(sorted, by_percent, GINT_TO_POINTER(direction));
    guint count = MIN(EXTREMES, sorted->len);
    fprintf(stream, "\n:: Top %u STS with %s result ::\n", count, heading);
    for (guint i = 0; i < count; i++) {
        const Tally *theme = tally_at(sorted, i);
        fprintf(stream, "%u. STS %02d, %.1f%%, \"%s\"\n", i + 1, theme->number,
                tally_percent(theme), theme->title);
    }
}

static void print_sts_themes(FILE *stream, const Summary *summary) {
    print_sts_table(stream, summary);
    fputs("\n:: STS ID and Titles ::\n", stream);
    for (guint i = 0; i < summary->themes->len; i++)
        fprintf(stream, "STS %02d: %s\n", tally_at(summary->themes, i)->number,
                tally_at(summary->themes, i)->title);
    if (summary->themes->len < 2)
        return;
    print_extremes(stream, summary->themes, "high", -1);
    print_extremes(stream, summary->themes, "low", 1);
}

static void print_row(FILE *stream, const char *title, const Tally *tally) {
    g_autofree char *shown = text_excerpt(title, TITLE_COLUMNS);
    Interval interval = share_interval(&tally->score);
    fprintf(stream, "%8.0f %8u %8.0f %8.1f  %5.1f to %5.1f  %s\n", tally->score.count, tally->best,
            tally->score.earned, tally_percent(tally), 100 * interval.low, 100 * interval.high,
            shown);
}

static void print_groups(FILE *stream, const char *heading, const GArray *groups) {
    if (groups->len == 0)
        return;
    fprintf(stream, "\n  NumPos  BestCnt    Score Score(%%)    95%% interval  %s\n", heading);
    for (guint i = 0; i < groups->len; i++)
        print_row(stream, tally_at(groups, i)->title, tally_at(groups, i));
}

void theme_tables_print(FILE *stream, const Summary *summary) {
    bool all_sts = true;
    for (guint i = 0; i < summary->themes->len; i++)
        all_sts &= tally_at(summary->themes, i)->number > 0;
    if (all_sts) {
        print_sts_themes(stream, summary);
        return;
    }
    print_groups(stream, "Theme", summary->themes);
    print_row(stream, "ALL", &summary->all);
    print_groups(stream, "Tag (a puzzle has several)", summary->tags);
    print_groups(stream, "Puzzle rating", summary->rating_bands);
}

static void add_rating_row(Grid *grid, const Tally *theme) {
    const Estimate *estimate = &theme->estimate;
    const char *verdict = estimate_verdict_name(estimate);
    g_autofree char *title = text_excerpt(theme->title, TITLE_COLUMNS);
    grid_cell(grid, "%s", title);
    grid_cell(grid, "%.1f", tally_percent(theme));
    grid_cell(grid, "%.1f", 100 * estimate->expected);
    grid_cell(grid, "%s%ld", estimate->extrapolated ? "*" : "", lround(estimate->elo));
    grid_cell(grid, "%ld to %ld", lround(estimate->low), lround(estimate->high));
    grid_cell(grid, "%s", verdict ? verdict : "");
}

void theme_tables_print_ratings(FILE *stream, const Summary *summary) {
    if (summary->themes->len < 2 || !tally_at(summary->themes, 0)->estimate.known)
        return;
    g_autoptr(Grid) grid = grid_new();
    grid_column(grid, "Theme", false);
    grid_column(grid, "Score(%)", true);
    grid_column(grid, "Expected", true);
    grid_column(grid, "Elo", true);
    grid_column(grid, "95% interval", true);
    grid_column(grid, "Verdict", false);
    bool any_extrapolated = false, any_verdict = false;
    for (guint i = 0; i < summary->themes->len; i++) {
        const Tally *theme = tally_at(summary->themes, i);
        add_rating_row(grid, theme);
        any_extrapolated |= theme->estimate.extrapolated;
        any_verdict |= theme->estimate.verdict != THEME_AS_EXPECTED;
    }
    fputs("\n:: Themes against players of this level ::\n", stream);
    grid_print(stream, grid, false);
    if (any_extrapolated)
        fputs("* extrapolated\n", stream);
    if (!any_verdict)
        fputs("No theme differs from the expected score by more than noise.\n", stream);
}
