#include "compare/history.h"

#include "base/text.h"
#include "compare/search_shift.h"
#include "rating/summary/conditions.h"
#include "rating/summary/namesakes.h"
#include "stats/numeric.h"

// Of the chance of any false step. Findings on concepts have less than the other half.
#define SCORE_ALPHA (PAIRED_ALPHA / 2)

// What is measured while both runs are at hand, and judged once the number of tests is known.
typedef struct {
    Share gains;
    SearchShift search;
    Preference concepts[CONCEPT_COUNT];
    bool by_loss;
} Evidence;

typedef struct {
    History *history;
    GArray *to_previous, *to_first; // Evidence, for each build
    bool samples_differ;
} Loading;

static const RatingRun *run_at(const History *history, guint index) {
    return history_build(history, index)->summary->run;
}

static Evidence weigh(const RatingRun *earlier, const RatingRun *later) {
    g_autoptr(GArray) pairs = pairs_find(earlier, later);
    Evidence evidence = {pairs_gains(pairs), search_shift_of(earlier, later, pairs)};
    evidence.by_loss = earlier->plan.suite->has_values;
    Diagnosis diagnosis = diagnosis_of(pairs, (PairedTest){PAIRED_ALPHA}, &(Weights){0}, true);
    for (int i = 0; i < CONCEPT_COUNT; i++)
        evidence.concepts[diagnosis.concepts[i].concept] = diagnosis.concepts[i].preference;
    return evidence;
}

static bool check_belongs(const RatingRun *first, const RatingRun *run, GError **error) {
    if (run->plan.early_stop)
        return refuse(error, ERROR_INPUT,
                      "%s ran with --early-stop, which overstates a difference; leave it out",
                      run->path);
    return g_str_equal(first->plan.suite->digest, run->plan.suite->digest) ||
           refuse(error, ERROR_INPUT,
                  "%s and %s are of different suites; add -f SUITE to score all by one suite's "
                  "tables",
                  first->path, run->path);
}

static bool add_build(Summary *summary, void *data, GError **error) {
    Loading *loading = data;
    History *history = loading->history;
    guint index = history->builds->len;
    g_array_append_vals(history->builds, &(HistoryBuild){summary}, 1);
    const RatingRun *run = summary->run, *first = run_at(history, 0),
                    *previous = run_at(history, MAX(index, 1) - 1);
    if (!check_belongs(first, run, error))
        return false;
    Evidence to_previous = weigh(previous, run), to_first = weigh(first, run);
    g_array_append_val(loading->to_previous, to_previous);
    g_array_append_val(loading->to_first, to_first);
    if (to_previous.gains.count == 0)
        return refuse(error, ERROR_INPUT,
                      "%s and %s share no position; rate all builds with the same --limit, "
                      "--filter, --seed and --maxpoint",
                      previous->path, run->path);
    loading->samples_differ |=
        to_previous.gains.count <
        MAX(summary->score.positions,
            history_build(history, MAX(index, 1) - 1)->summary->score.positions);
    if (index > 1)
        summary_drop_results(history_build(history, index - 1)->summary);
    return true;
}

static PairedTest test_of(const Evidence *evidence, guint tests) {
    return (PairedTest){SCORE_ALPHA / tests, .by_loss = evidence->by_loss};
}

// Bonferroni's correction. A concept's interval is made for one comparison, so it must clear zero
// by as many more standard errors as the further ones ask for.
static Contrast judge(const Evidence *evidence, guint tests) {
    Contrast contrast = {difference_of(&evidence->gains, test_of(evidence, tests))};
    contrast.score.verdict = search_shift_trusted_verdict(&evidence->search, &contrast.score);
    double each = SCORE_ALPHA / CONCEPT_COUNT,
           margin = two_sided_z(each / tests) - two_sided_z(each);
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        const Preference *preference = &evidence->concepts[i];
        contrast.concepts[i] = *preference;
        if (preference->clarity > margin)
            contrast.verdicts[i] = preference->effect.value < 0 ? CONCEPT_LESS : CONCEPT_MORE;
    }
    return contrast;
}

// "scores worse by 3.1 percentage points, and values mobility less"; NULL without any verdict.
static char *verdicts_text(Contrast contrast) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (contrast.score.verdict != PAIRED_INCONCLUSIVE)
        g_string_printf(text, "scores %s by %.1f percentage points",
                        paired_verdict_name(contrast.score.verdict),
                        fabs(contrast.score.percent.value));
    for (const char *lead = text->len ? ", and values" : "values";; lead = ",") {
        int clearest = -1;
        for (int i = 0; i < CONCEPT_COUNT; i++)
            if (contrast.verdicts[i] && (clearest < 0 || contrast.concepts[i].clarity >
                                                             contrast.concepts[clearest].clarity))
                clearest = i;
        if (clearest < 0)
            return text->len ? g_strdup(text->str) : NULL;
        g_string_append_printf(text, "%s %s %s", lead, concept_name(clearest),
                               concept_verdict_name(contrast.verdicts[clearest]));
        contrast.verdicts[clearest] = CONCEPT_INCONCLUSIVE;
    }
}

static HistoryStep step_of(const History *history, guint from, guint to, const Contrast *contrast,
                           const Contrast *worded) {
    g_autofree char *verdicts = verdicts_text(*worded);
    if (!verdicts)
        return (HistoryStep){0};
    return (HistoryStep){
        from, to, contrast,
        g_strdup_printf("Against build %u (%s), build %u (%s) %s.", from + 1,
                        summary_build_name(history_build(history, from)->summary), to + 1,
                        summary_build_name(history_build(history, to)->summary), verdicts)};
}

static void find_steps(History *history, const Loading *loading) {
    // One test for each two neighbours, and one for the ends unless they are neighbours.
    guint count = history->builds->len, tests = count > 2 ? count : 1;
    g_autofree double *detectable = g_new(double, count - 1);
    const Contrast *whole = &history_build(history, count - 1)->to_first;
    Contrast unexplained = judge(&g_array_index(loading->to_first, Evidence, count - 1), tests);
    for (guint i = 1; i < count; i++) {
        HistoryBuild *build = &g_array_index(history->builds, HistoryBuild, i);
        const Evidence *evidence = &g_array_index(loading->to_previous, Evidence, i);
        build->to_previous = judge(evidence, tests);
        build->to_first = judge(&g_array_index(loading->to_first, Evidence, i), tests);
        detectable[i - 1] = paired_detectable(&evidence->gains, test_of(evidence, tests));
        HistoryStep step = step_of(history, i - 1, i, &build->to_previous, &build->to_previous);
        g_array_append_vals(history->steps, &step, step.sentence != NULL);
        if (build->to_previous.score.verdict == unexplained.score.verdict)
            unexplained.score.verdict = PAIRED_INCONCLUSIVE;
        for (int concept = 0; concept < CONCEPT_COUNT; concept += 1)
            if (build->to_previous.verdicts[concept] == unexplained.verdicts[concept])
                unexplained.verdicts[concept] = CONCEPT_INCONCLUSIVE;
    }
    history->drift = step_of(history, 0, count - 1, whole, &unexplained);
    history->detectable_percent = 100 * median_sorting(detectable, count - 1);
}

static void note_build(GStrvBuilder *notes, const History *history, guint index) {
    const Summary *summary = history_build(history, index)->summary;
    g_autoptr(GStrvBuilder) differences = g_strv_builder_new();
    if (index > 0)
        conditions_compare(run_at(history, index - 1), summary->run, differences);
    g_auto(GStrv) sentences = g_strv_builder_end(differences);
    for (char **sentence = sentences; *sentence; sentence++)
        text_list_add(notes, "Builds %u and %u: %s", index, index + 1, *sentence);
    g_autofree char *warning = repeats_warning(&summary->run->repeats, &summary->run->player);
    if (warning)
        text_list_add(notes, "Build %u: %s", index + 1, warning);
    if (summary->faults > 0)
        text_list_add(notes, "Build %u: its faults, scored as 0, number %u.", index + 1,
                      summary->faults);
    if (!summary->is_complete)
        text_list_add(notes, "Build %u: the run is incomplete; finish it with --resume.",
                      index + 1);
}

static char **notes_on(const History *history, bool samples_differ) {
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    bool is_by_date = true;
    for (guint i = 0; i < history->builds->len; i++) {
        note_build(notes, history, i);
        is_by_date &=
            i == 0 || strcmp(run_at(history, i - 1)->created, run_at(history, i)->created) <= 0;
    }
    if (samples_differ)
        text_list_add(notes, "The runs differ in their positions. A change is measured on those "
                             "that both builds have.");
    if (!is_by_date)
        text_list_add(notes, "The builds stand in the order of the command line, which is not the "
                             "order in which they were rated.");
    return g_strv_builder_end(notes);
}

static void name_builds(History *history) {
    g_autofree Summary **summaries = g_new(Summary *, history->builds->len);
    for (guint i = 0; i < history->builds->len; i++) {
        summaries[i] = history_build(history, i)->summary;
        summary_drop_results(summaries[i]);
    }
    namesakes_tell_apart(summaries, history->builds->len);
}

History *history_load(char *const *paths, const Rescoring *rescoring, GError **error) {
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){g_array_new(FALSE, FALSE, sizeof(HistoryBuild)),
                         g_array_new(FALSE, FALSE, sizeof(HistoryStep))};
    g_autoptr(GArray) to_previous = g_array_new(FALSE, FALSE, sizeof(Evidence)),
                      to_first = g_array_new(FALSE, FALSE, sizeof(Evidence));
    Loading loading = {history, to_previous, to_first};
    if (!run_files_each(paths, rescoring, add_build, &loading, error))
        return NULL;
    if (history->builds->len < 2)
        return refuse_null(error, ERROR_INPUT,
                           "--history needs at least two runs of `rate`, the oldest build first");
    name_builds(history);
    find_steps(history, &loading);
    history->notes = notes_on(history, loading.samples_differ);
    return g_steal_pointer(&history);
}

void history_free(History *history) {
    for (guint i = 0; i < history->builds->len; i++)
        summary_free(history_build(history, i)->summary);
    for (guint i = 0; i < history->steps->len; i++)
        g_free(g_array_index(history->steps, HistoryStep, i).sentence);
    g_array_unref(history->builds);
    g_array_unref(history->steps);
    g_free(history->drift.sentence);
    g_strfreev(history->notes);
    g_free(history);
}
