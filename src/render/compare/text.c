#include "render/compare/comparison.h"

#include "base/text.h"
#include "chess/notation.h"
#include "render/common/diagnosis.h"
#include "render/common/grid.h"
#include "suite/epd/writer.h"

#include <math.h>

enum { CHANGES_LISTED = 5, LABEL_WIDTH = 40 };

static void print_side(FILE *stream, const char *label, const Summary *side) {
    g_autofree char *name = text_line(side->run->player.name);
    const char *conditions = side->conditions;
    fprintf(stream, "%-7s %5.1f%%%s  %s%s%s", label, side->score.headline.value,
            side->score.has_values ? " loss" : "", name, side->build ? ", " : "",
            side->build ? side->build : "");
    fprintf(stream, "%s%s%s\n", *conditions ? " (" : "", conditions, *conditions ? ")" : "");
    for (Outcome outcome = OUTCOME_MOVE + 1; outcome < OUTCOME_COUNT; outcome++)
        if (side->outcomes[outcome] > 0)
            fprintf(stream, "%16s%s: %u, %s\n", "", outcome_name(outcome), side->outcomes[outcome],
                    score_of_no_move(&side->score));
    if (summary_gains_by_retries(side))
        fprintf(stream, "%16safter retries: %.1f%%\n", "", summary_after_retries(side));
    if (side->score.has_values)
        fprintf(stream, "%16sblunders: %.1f%%\n", "", 100 * share_value(&side->score.blunders));
}

static void print_search(FILE *stream, const SearchShift *shift) {
    g_autoptr(Grid) grid = grid_new((const char *[]){"Change in the search", " Positions", " Depth",
                                                     " Nodes", " Speed", " Score(cp)", NULL});
    for (guint i = 0; i < SHIFT_GROUPS; i++) {
        const SearchChange *change = &shift->of[i];
        if (!change->positions)
            continue;
        grid_cell(grid, "%s", search_group_name(i));
        grid_cell(grid, "%u", change->positions);
        grid_cell(grid, isfinite(change->depth) ? "%+.2f" : "-", change->depth);
        grid_cell(grid, isfinite(change->nodes_percent) ? "%+ld%%" : "-",
                  lround(change->nodes_percent));
        grid_cell(grid, isfinite(change->speed_percent) ? "%+ld%%" : "-",
                  lround(change->speed_percent));
        grid_cell(grid, isfinite(change->score) ? "%+ld" : "-", lround(change->score));
    }
    grid_print_apart(stream, grid, false);
}

static void print_theme(FILE *stream, const ThemeDifference *theme, const Score *first) {
    const char *id = theme->theme->id, *title = theme->theme->title;
    const Difference *difference = &theme->difference;
    g_autofree char *label = g_strdup_printf("%-5s %s", id, g_str_equal(id, title) ? "" : title);
    g_autofree char *shown = text_excerpt(label, LABEL_WIDTH - 1);
    fprintf(stream, "%s%*s%6.1f %6.1f %+6.1f  ", shown, LABEL_WIDTH - (int)g_utf8_strlen(shown, -1),
            "", score_headline_at(first, theme->first_percent),
            score_headline_at(first, theme->second_percent), difference->headline.value);
    if (difference->percent.high - difference->percent.low < 200)
        fprintf(stream, "%+6.1f to %+6.1f", difference->headline.low, difference->headline.high);
    else
        fputs("too few positions", stream);
    if (difference->verdict != PAIRED_INCONCLUSIVE)
        fprintf(stream, "  %s", paired_verdict_name(difference->verdict));
    fputc('\n', stream);
}

static void print_themes(FILE *stream, const GArray *themes, const Summary *first) {
    bool by_loss = first->score.has_values;
    if (themes->len < 2 || (by_loss && first->score.positions < ELO_LEAST_POSITIONS * themes->len))
        return;
    fprintf(stream, "\n%-*s First Second Change  Interval for %u tests\n", LABEL_WIDTH,
            by_loss ? "Loss by theme" : "Theme", themes->len);
    for (guint i = 0; i < themes->len; i++)
        print_theme(stream, &g_array_index(themes, ThemeDifference, i),
                    &group_at(first->themes, i)->score);
}

static char *answer_text(const Pair *pair, int side) {
    const Result *result = pair_result(pair, side);
    const Answer *answer = result->answer;
    MoveText san = answer->move ? move_san(&result->item.position, answer->move) : (MoveText){0};
    const char *said = answer->move ? san.text : outcome_name(answer->outcome);
    double points = pair_points(pair, side);
    return result->item.has_values
               ? g_strdup_printf("%s (%.1f%%)", said,
                                 100 * (suite_item_top(&result->item) - points) / VALUE_MAX)
               : g_strdup_printf("%s (%.*f)", said, points != result->points, points);
}

// Any change to a search moves hundreds of answers both ways. They tell something only when they
// are few, or are on the side of the verdict.
static void print_changes(FILE *stream, const char *heading, const GArray *changes,
                          bool has_verdict) {
    bool are_few = changes->len <= CHANGES_LISTED;
    fprintf(stream, "%s: %u", heading, changes->len);
    if (!are_few && has_verdict)
        fprintf(stream, ", of which the %d largest", CHANGES_LISTED);
    fputc('\n', stream);
    for (guint i = 0; (are_few || has_verdict) && i < MIN(changes->len, CHANGES_LISTED); i++) {
        const Pair *pair = pair_at(changes, i);
        g_autofree char *id = text_excerpt(pair->first->item.id, 80);
        g_autofree char *was = answer_text(pair, 0), *is = answer_text(pair, 1);
        fprintf(stream, "  %-11s -> %-11s %s\n", was, is, id);
    }
}

void comparison_print_text(FILE *stream, const Comparison *comparison) {
    g_auto(GStrv) lines = comparison_headline(comparison);
    for (char **line = lines; *line; line++)
        grid_print_line(stream, "", *line, false);
    print_side(stream, "First:", comparison->sides[0]);
    print_side(stream, "Second:", comparison->sides[1]);
    if (comparison->is_identical)
        return;
    if (comparison->search.kind)
        print_search(stream, &comparison->search);
    if (comparison->search.kind != CHANGE_OF_SEARCH || !comparison->diagnosis.weights.are_known) {
        diagnosis_print_weights(stream, &comparison->diagnosis);
        // The few positions that a model is asked leave these effects as noise.
        if (!comparison->sides[0]->score.has_values || comparison->diagnosis.findings)
            diagnosis_print_choices(stream, &comparison->diagnosis);
    }
    print_themes(stream, comparison->themes, comparison->sides[0]);
    fputc('\n', stream);
    PairedVerdict verdict = comparison->difference.verdict;
    print_changes(stream, "Regressions", comparison->regressions, verdict == PAIRED_WORSE);
    print_changes(stream, "Improvements", comparison->improvements, verdict == PAIRED_BETTER);
    if (MAX(comparison->regressions->len, comparison->improvements->len) > CHANGES_LISTED)
        fputs("--regressions FILE and --improvements FILE write them all.\n", stream);
}

bool comparison_write_changes(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const GArray *changes = data;
    for (guint i = 0; i < changes->len; i++)
        epd_write_listed(stream, &pair_at(changes, i)->first->item,
                         pair_gain(pair_at(changes, i)) < 0 ? "regressions" : "improvements");
    return true;
}
