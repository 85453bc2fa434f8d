#include "render/rating/theme_tables.h"

#include "base/text.h"

#include <math.h>

enum { LABEL_COLUMNS = 8, FIGURE_COLUMNS = 6, EXTREMES = 5, TITLE_COLUMNS = 40, CELL_BYTES = 24 };
enum { ROW_ID, ROW_POSITIONS, ROW_BEST, ROW_SCORE, ROW_PERCENT, ROW_RATING, ROW_COUNT };

typedef struct {
    char cells[ROW_COUNT][CELL_BYTES];
    int width;
} Column;

static Column column_of(const GroupScore *group) {
    const Score *score = &group->score;
    Column column = {.width = FIGURE_COLUMNS};
    g_snprintf(column.cells[ROW_ID], CELL_BYTES, group->theme.number ? "STS%d" : "ALL",
               group->theme.number);
    g_snprintf(column.cells[ROW_POSITIONS], CELL_BYTES, "%u", score->positions);
    g_snprintf(column.cells[ROW_BEST], CELL_BYTES, "%u", score->best);
    g_snprintf(column.cells[ROW_SCORE], CELL_BYTES, "%.0f", score->points.earned);
    g_snprintf(column.cells[ROW_PERCENT], CELL_BYTES, "%.1f", score->percent.value);
    g_snprintf(column.cells[ROW_RATING], CELL_BYTES, "%.0f", score->classic_rating);
    for (int row = 0; row < ROW_COUNT; row++)
        column.width = MAX(column.width, (int)strlen(column.cells[row]));
    return column;
}

static void print_sts_table(FILE *stream, const Summary *summary) {
    static const char *const labels[] = {"STS ID", "NumPos",   "BestCnt",
                                         "Score",  "Score(%)", "Rating"};
    GroupScore all = {.score = summary->score};
    int rows = isnan(all.score.classic_rating) ? ROW_RATING : ROW_COUNT;
    fputc('\n', stream);
    for (int row = 0; row < rows; row++) {
        fprintf(stream, "%*s", LABEL_COLUMNS, labels[row]);
        for (guint i = 0; i <= summary->themes->len; i++) {
            Column column =
                column_of(i < summary->themes->len ? group_at(summary->themes, i) : &all);
            fprintf(stream, " %*s", column.width, column.cells[row]);
        }
        fputc('\n', stream);
    }
}

static int by_percent(gconstpointer first, gconstpointer second, gpointer direction) {
    double a = ((const GroupScore *)first)->score.percent.value,
           b = ((const GroupScore *)second)->score.percent.value;
    return GPOINTER_TO_INT(direction) * ((a > b) - (a < b));
}

static void print_extremes(FILE *stream, const GArray *themes, const char *heading, int direction) {
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(GroupScore));
    g_array_append_vals(sorted, themes->data, themes->len);
    g_array_sort_with_data(sorted, by_percent, GINT_TO_POINTER(direction));
    guint count = MIN(EXTREMES, sorted->len);
    fprintf(stream, "\n:: Top %u STS with %s result ::\n", count, heading);
    for (guint i = 0; i < count; i++) {
        const GroupScore *group = group_at(sorted, i);
        fprintf(stream, "%u. STS %02d, %.1f%%, \"%s\"\n", i + 1, group->theme.number,
                group->score.percent.value, group->theme.title);
    }
}

static void print_sts_themes(FILE *stream, const Summary *summary) {
    print_sts_table(stream, summary);
    fputs("\n:: STS ID and Titles ::\n", stream);
    for (guint i = 0; i < summary->themes->len; i++)
        fprintf(stream, "STS %02d: %s\n", group_at(summary->themes, i)->theme.number,
                group_at(summary->themes, i)->theme.title);
    if (summary->themes->len < 2)
        return;
    print_extremes(stream, summary->themes, "high", -1);
    print_extremes(stream, summary->themes, "low", 1);
}

static void print_row(FILE *stream, const char *title, const Score *score) {
    g_autofree char *shown = text_excerpt(title, TITLE_COLUMNS);
    fprintf(stream, "%8u %8u %8.0f %8.1f  %5.1f to %5.1f  %s\n", score->positions, score->best,
            score->points.earned, score->percent.value, score->percent.low, score->percent.high,
            shown);
}

static void print_groups(FILE *stream, const char *heading, const GArray *groups) {
    if (groups->len == 0)
        return;
    fprintf(stream, "\n  NumPos  BestCnt    Score Score(%%)    95%% interval  %s\n", heading);
    for (guint i = 0; i < groups->len; i++)
        print_row(stream, group_at(groups, i)->theme.title, &group_at(groups, i)->score);
}

static void print_standings(FILE *stream, const Summary *summary) {
    const char *gap = "\n";
    for (guint i = 0; i < summary->themes->len; i++) {
        ThemeStanding standing = summary->estimates.themes[i];
        g_autofree char *title = text_line(group_at(summary->themes, i)->theme.title);
        if (!standing.verdict)
            continue;
        fprintf(stream, "%s%s is a %s: %.1f%%, where players of this level get %.1f%%.\n", gap,
                title, theme_verdict_name(standing.verdict),
                group_at(summary->themes, i)->score.percent.value, 100 * standing.expected);
        gap = "";
    }
}

void theme_tables_print(FILE *stream, const Summary *summary) {
    print_standings(stream, summary);
    bool all_sts = true;
    for (guint i = 0; i < summary->themes->len; i++)
        all_sts &= group_at(summary->themes, i)->theme.number > 0;
    if (all_sts) {
        print_sts_themes(stream, summary);
        return;
    }
    print_groups(stream, "Theme", summary->themes);
    print_row(stream, "ALL", &summary->score);
    print_groups(stream, "Tag (a puzzle has several)", summary->tags);
    print_groups(stream, "Puzzle rating", summary->rating_bands);
}
