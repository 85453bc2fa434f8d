#include "render/compare/comparison.h"

#include "base/text.h"
#include "chess/notation.h"
#include "render/common/diagnosis.h"
#include "suite/epd/writer.h"

#include <math.h>

enum { CHANGES_LISTED = 5, LABEL_WIDTH = 40 };

static void print_side(FILE *stream, const char *label, const Summary *side) {
    g_autofree char *name = text_line(side->run->player.name);
    const char *conditions = side->conditions;
    fprintf(stream, "%-7s %5.1f%%  %s%s%s", label, side->score.percent.value, name,
            side->build ? ", " : "", side->build ? side->build : "");
    fprintf(stream, "%s%s%s\n", *conditions ? " (" : "", conditions, *conditions ? ")" : "");
    for (Outcome outcome = OUTCOME_MOVE + 1; outcome < OUTCOME_COUNT; outcome++)
        if (side->outcomes[outcome] > 0)
            fprintf(stream, "%16s%s: %u, scored as 0\n", "", outcome_name(outcome),
                    side->outcomes[outcome]);
    if (side->effort.after_retries.earned != side->score.points.earned)
        fprintf(stream, "%16safter retries: %.1f%%\n", "",
                effort_percent_after_retries(&side->effort));
}

static void print_extent(FILE *stream, const Comparison *comparison) {
    g_autofree char *suite = text_line(comparison->sides[0]->run->plan.suite->name);
    fprintf(stream, "Positions of %s: %u", suite, comparison->difference.positions);
    if (comparison->planned && (comparison->stopped_early || !comparison->is_complete))
        fprintf(stream, " of %u", comparison->planned);
    if (comparison->stopped_early)
        fputs(" (stopped early)", stream);
    if (!comparison->is_complete)
        fputs(" (the run is incomplete)", stream);
    fputc('\n', stream);
}

static void print_verdict(FILE *stream, const Comparison *comparison) {
    const Difference *difference = &comparison->difference;
    const char *verdict = paired_verdict_name(difference->verdict);
    fprintf(stream, "Difference: %+.2f percentage points (95%% interval %+.2f to %+.2f)\n",
            difference->percent.value, difference->percent.low, difference->percent.high);
    if (isfinite(comparison->elo.difference.value))
        fprintf(stream, "Elo: %+ld (95%% interval %+ld to %+ld)\n",
                lround(comparison->elo.difference.value), lround(comparison->elo.difference.low),
                lround(comparison->elo.difference.high));
    if (comparison_elo_dissents(comparison))
        fputs(ELO_DISSENTS "\n", stream);
    if (comparison->is_identical)
        fputs("Verdict: identical. Both players gave the same answer in every position.\n", stream);
    else if (difference->verdict == PAIRED_INCONCLUSIVE)
        fprintf(stream, "Verdict: %s.\n", verdict);
    else
        fprintf(stream, "Verdict: %s. The second player is %s than the first.\n", verdict, verdict);
}

static void print_detectable(FILE *stream, const Comparison *comparison) {
    fprintf(stream, "This run could have seen a difference of %.1f percentage points",
            comparison->detectable_percent);
    if (isfinite(comparison->elo.detectable))
        fprintf(stream, " (%ld Elo)", lround(comparison->elo.detectable));
    fputs(".\nFor a smaller one, play games: sts_rating match -e NEW -e OLD --sprt 0,10 "
          "--random-plies 4 --clock 10+0.1\n",
          stream);
}

static void print_theme(FILE *stream, const ThemeDifference *theme) {
    const char *id = theme->theme->id, *title = theme->theme->title;
    const Difference *difference = &theme->difference;
    g_autofree char *label = g_strdup_printf("%-5s %s", id, g_str_equal(id, title) ? "" : title);
    g_autofree char *shown = text_excerpt(label, LABEL_WIDTH - 1);
    fprintf(stream, "%s%*s%6.1f %6.1f %+6.1f  ", shown, LABEL_WIDTH - (int)g_utf8_strlen(shown, -1),
            "", theme->first_percent, theme->second_percent, difference->percent.value);
    if (difference->percent.high - difference->percent.low < 200)
        fprintf(stream, "%+6.1f to %+6.1f", difference->percent.low, difference->percent.high);
    else
        fputs("too few positions", stream);
    if (difference->verdict != PAIRED_INCONCLUSIVE)
        fprintf(stream, "  %s", paired_verdict_name(difference->verdict));
    fputc('\n', stream);
}

static void print_themes(FILE *stream, const GArray *themes) {
    if (themes->len < 2)
        return;
    fprintf(stream, "%-*s First Second Change  Interval for %u tests\n", LABEL_WIDTH, "Theme",
            themes->len);
    for (guint i = 0; i < themes->len; i++)
        print_theme(stream, &g_array_index(themes, ThemeDifference, i));
    fputc('\n', stream);
}

static char *answer_text(const Pair *pair, int side) {
    const Result *result = side ? pair->second : pair->first;
    const Answer *answer = result->answer;
    return g_strdup_printf("%s (%.*f)",
                           answer->move ? move_san(&result->item.position, answer->move).text
                                        : outcome_name(answer->outcome),
                           pair_points(pair, side) != result->points, pair_points(pair, side));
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

// The answer comes last, where it stays on the screen.
void comparison_print_text(FILE *stream, const Comparison *comparison) {
    PairedVerdict verdict = comparison->difference.verdict;
    if (!comparison->is_identical) {
        print_themes(stream, comparison->themes);
        diagnosis_print_table(stream, &comparison->diagnosis);
        fputc('\n', stream);
    }
    print_changes(stream, "Regressions", comparison->regressions, verdict == PAIRED_WORSE);
    print_changes(stream, "Improvements", comparison->improvements, verdict == PAIRED_BETTER);
    if (MAX(comparison->regressions->len, comparison->improvements->len) > CHANGES_LISTED)
        fputs("--regressions FILE and --improvements FILE write them all.\n", stream);
    fputc('\n', stream);
    print_side(stream, "First:", comparison->sides[0]);
    print_side(stream, "Second:", comparison->sides[1]);
    print_extent(stream, comparison);
    print_verdict(stream, comparison);
    if (comparison->is_identical)
        return;
    diagnosis_print_answer(stream, &comparison->diagnosis);
    if (verdict == PAIRED_INCONCLUSIVE)
        print_detectable(stream, comparison);
}

bool comparison_write_changes(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const GArray *changes = data;
    for (guint i = 0; i < changes->len; i++)
        epd_write_listed(stream, &pair_at(changes, i)->first->item,
                         pair_gain(pair_at(changes, i)) < 0 ? "regressions" : "improvements");
    return true;
}
