// A history as plain text and as Markdown, which have the same tables.
#include "render/compare/history.h"

#include "base/text.h"
#include "render/common/grid.h"
#include "render/common/interval.h"

enum { NAME_LENGTH = 60, BUILDS_ACROSS = 12 };

static void add_step_cell(Grid *grid, const Contrast *change) {
    g_autoptr(GString) marks = g_string_new(NULL);
    if (change->score.verdict != PAIRED_INCONCLUSIVE)
        g_string_append(marks, paired_verdict_name(change->score.verdict));
    for (int i = 0; i < CONCEPT_COUNT; i++)
        if (change->verdicts[i])
            g_string_append_printf(marks, "%s%s %s", marks->len ? ", " : "",
                                   concept_verdict_name(change->verdicts[i]), concept_id(i));
    grid_cell(grid, "%s", marks->str);
}

static Grid *score_grid(const History *history) {
    bool by_loss = history_build(history, 0)->summary->score.has_values;
    Grid *grid = grid_new((const char *[]){" No.", "Build", by_loss ? " Loss" : " Score",
                                           " 95% interval", " Change", " Interval", "Step", NULL});
    for (guint i = 0; i < history->builds->len; i++) {
        const HistoryBuild *build = history_build(history, i);
        const Score *score = &build->summary->score;
        const Difference *change = &build->to_previous.score;
        g_autofree char *name = text_excerpt(summary_build_name(build->summary), NAME_LENGTH);
        grid_cell(grid, "%u", i + 1);
        grid_cell(grid, "%s", name);
        grid_percent(grid, score->headline);
        grid_cell(grid, i ? "%+.1f" : "-", change->headline.value);
        grid_cell(grid, i ? "%+.1f to %+.1f" : "-", change->headline.low, change->headline.high);
        add_step_cell(grid, &build->to_previous);
    }
    return grid;
}

static Grid *concept_grid(const History *history, guint first, guint end) {
    Grid *grid = grid_new((const char *[]){"Effect(%) against build 1", NULL});
    for (guint i = first; i < end; i++)
        grid_column(grid, " %u", i + 1);
    for (int concept = 0; concept < CONCEPT_COUNT; concept += 1) {
        grid_cell(grid, "%s", concept_id(concept));
        for (guint i = first; i < end; i++) {
            const HistoryBuild *build = history_build(history, i);
            const Preference *preference = &build->to_first.concepts[concept];
            bool is_step = build->to_previous.verdicts[concept];
            if (!is_step && preference_is_untested(preference))
                grid_cell(grid, "(%+ld)", lround(100 * preference->effect.value));
            else
                grid_cell(grid, "%s%+ld", is_step ? "*" : "",
                          lround(100 * preference->effect.value));
        }
    }
    return grid;
}

static void print_line(FILE *stream, const char *lead, const char *text, bool as_markdown) {
    fputs(as_markdown ? "- " : "", stream);
    grid_print_line(stream, lead, text, as_markdown);
}

static void print_steps(FILE *stream, const History *history, bool as_markdown) {
    for (char **note = history->notes; *note; note++)
        print_line(stream, "Note: ", *note, as_markdown);
    for (guint i = 0; i < history->steps->len; i++)
        print_line(stream, "Step: ", g_array_index(history->steps, HistoryStep, i).sentence,
                   as_markdown);
    if (history->steps->len == 0)
        print_line(stream,
                   "Steps: ", "none. No build differs from the one before by more than noise.",
                   as_markdown);
    if (history->drift.sentence)
        print_line(stream, "Drift: ", history->drift.sentence, as_markdown);
    fprintf(stream, "%sThese runs could have seen a step of %.1f percentage points.\n",
            as_markdown ? "- " : "", history->detectable_percent);
}

// The answer comes last, where it stays on the screen.
static void print_history(FILE *stream, const History *history, bool as_markdown) {
    const RatingRun *first = history_build(history, 0)->summary->run;
    g_autofree char *player = grid_literal(first->player.name, as_markdown),
                    *suite = grid_literal(first->plan.suite->name, as_markdown);
    fprintf(stream, "%sHistory of %s on %s\n", as_markdown ? "## " : "", player, suite);
    for (guint start = 1; start < history->builds->len; start += BUILDS_ACROSS) {
        g_autoptr(Grid) concepts =
            concept_grid(history, start, MIN(start + BUILDS_ACROSS, history->builds->len));
        grid_print_apart(stream, concepts, as_markdown);
    }
    fputc('\n', stream);
    print_line(stream, "",
               "A star marks a step. An effect in brackets rests on too few moves to judge.",
               as_markdown);
    g_autoptr(Grid) scores = score_grid(history);
    grid_print_apart(stream, scores, as_markdown);
    fputc('\n', stream);
    print_steps(stream, history, as_markdown);
}

void history_print_text(FILE *stream, const History *history) {
    print_history(stream, history, false);
}

bool history_write_markdown(FILE *stream, const void *history, G_GNUC_UNUSED GError **error) {
    print_history(stream, history, true);
    return true;
}
