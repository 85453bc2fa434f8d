#include "compare/comparison.h"

#include "base/text.h"
#include "rating/elo/measures.h"
#include "rating/summary/conditions.h"
#include "rating/summary/namesakes.h"

#include <math.h>

// Bonferroni's correction: the chance of a false verdict is shared among the
// themes.
static GArray *theme_differences(const Summary *first, const GArray *pairs, PairedTest test) {
    const GPtrArray *themes = first->run->plan.suite->themes;
    g_autofree Share *gains = g_new0(Share, themes->len);
    g_autofree double *before = g_new0(double, themes->len);
    for (guint i = 0; i < pairs->len; i++) {
        const Result *result = pair_at(pairs, i)->first;
        share_add(&gains[result->item.theme], pair_gain(pair_at(pairs, i)),
                  result->item.max_points);
        before[result->item.theme] += pair_points(pair_at(pairs, i), 0);
    }
    test.alpha /= first->themes->len;
    GArray *differences = g_array_new(FALSE, FALSE, sizeof(ThemeDifference));
    for (guint i = 0; i < themes->len; i++) {
        if (gains[i].count == 0)
            continue;
        ThemeDifference theme = {themes->pdata[i], 100 * before[i] / gains[i].possible,
                                 100 * (before[i] + gains[i].earned) / gains[i].possible,
                                 difference_of(&gains[i], test)};
        g_array_append_val(differences, theme);
    }
    return differences;
}

// In centipawns: the material that the worse move hangs beyond the better one's, and how much less
// its player saw in the position. Having no move loses the game.
static int evaluation_lost(const Result *better, const Result *worse) {
    const Position *position = &worse->item.position;
    const Answer *good = better->answer, *bad = worse->answer;
    if (!bad->move || !good->move)
        return bad->move ? 0 : 2 * SCORE_MATE;
    int hung =
        measures_material_hung(position, bad->move) - measures_material_hung(position, good->move);
    int unseen = good->has_score && bad->has_score ? good->score - bad->score : 0;
    return 100 * MAX(hung, 0) + MAX(unseen, 0);
}

// The hash keeps ties from following the suite's order, which is by theme.
static int by_size(gconstpointer first, gconstpointer second) {
    const Pair *a = first, *b = second;
    double sizes[2][3];
    for (int i = 0; i < 2; i++) {
        const Pair *pair = i ? b : a;
        sizes[i][0] = fabs(pair_gain(pair) / pair->first->item.max_points);
        sizes[i][1] = pair->evaluation_lost;
        sizes[i][2] = position_hash(&pair->first->item.position);
    }
    int key = sizes[0][0] != sizes[1][0] ? 0 : sizes[0][1] != sizes[1][1] ? 1 : 2;
    return (sizes[0][key] < sizes[1][key]) - (sizes[0][key] > sizes[1][key]);
}

// The pairs that lost points (`sign` -1) or won some (1).
static GArray *changes_of(const GArray *pairs, int sign) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < pairs->len; i++) {
        Pair pair = *pair_at(pairs, i);
        if (sign * pair_gain(&pair) <= 0)
            continue;
        pair.evaluation_lost = sign < 0 ? evaluation_lost(pair.first, pair.second)
                                        : evaluation_lost(pair.second, pair.first);
        g_array_append_val(changes, pair);
    }
    g_array_sort(changes, by_size);
    return changes;
}

static char *faults_warning(const Summary *side) {
    for (guint i = 0; side->faults && i < side->run->results->len; i++) {
        const Result *result = result_at(side->run->results, i);
        if (result->answer->outcome != OUTCOME_MOVE)
            return g_strdup_printf("Faults: %u, the first in %s.", side->faults, result->item.id);
    }
    return NULL;
}

// Takes over `warning`, which may be NULL.
static void add_about_side(GStrvBuilder *warnings, int side, char *warning) {
    if (warning)
        text_list_add(warnings, "%s player: %s", side ? "Second" : "First", warning);
    g_free(warning);
}

static char **warnings_of(Summary *const *sides, const char *unfinished, guint unpaired) {
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    conditions_compare(sides[0]->run, sides[1]->run, warnings);
    for (int i = 0; i < 2; i++) {
        const PlayerInfo *player = &sides[i]->run->player;
        add_about_side(warnings, i, repeats_warning(&sides[i]->run->repeats, player));
        add_about_side(warnings, i, effort_limit_warning(&sides[i]->effort, sides[i]->run));
        add_about_side(warnings, i, faults_warning(sides[i]));
    }
    if (!sides[0]->score.has_values && share_is_near_ceiling(&sides[0]->score.points) &&
        share_is_near_ceiling(&sides[1]->score.points))
        text_list_add(warnings, "The suite is too easy to tell these players apart well; use "
                                "a lower limit. The hardest built-in suite is -f fresh-v2.");
    if (unfinished)
        text_list_add(warnings, "A run is incomplete; finish %s with --resume.", unfinished);
    if (unpaired)
        text_list_add(warnings, "Left out, because only one run has them: %u positions.", unpaired);
    return g_strv_builder_end(warnings);
}

// With the same evaluation, other moves come from the search and not from another taste. And an
// engine that has lost one term spends more of its moves on the rest.
static bool moves_tell(const Weights *weights, ShiftKind kind) {
    for (int i = 0; i < CONCEPT_COUNT; i++)
        if (weights->of[i].verdict)
            return false;
    return !weights->are_known || kind == CHANGE_OF_EVALUATION;
}

static void add_figures(Comparison *comparison, const GArray *pairs) {
    PairedTest test = {PAIRED_ALPHA, comparison->early_stop,
                       comparison->sides[0]->score.has_values};
    Share gains = pairs_gains(pairs);
    comparison->is_identical = true;
    for (guint i = 0; i < pairs->len; i++)
        comparison->is_identical &= pair_at(pairs, i)->is_identical;
    comparison->difference = difference_of(&gains, test);
    comparison->detectable_percent = 100 * paired_detectable(&gains, test);
    const RatingRun *first = comparison->sides[0]->run, *second = comparison->sides[1]->run;
    comparison->search = search_shift_of(first, second, pairs);
    comparison->verdict =
        comparison->games.match
            ? comparison->games.verdict
            : search_shift_trusted_verdict(&comparison->search, &comparison->difference);
    Weights weights = weights_against(first->probes, second->probes);
    comparison->diagnosis =
        diagnosis_of(pairs, test, &weights, moves_tell(&weights, comparison->search.kind));
    if (comparison->is_identical)
        comparison->diagnosis.untested = 0; // more positions would tell no more
    defects_mark_new(&comparison->sides[0]->defects, &comparison->sides[1]->defects);
    comparison->themes = theme_differences(comparison->sides[0], pairs, test);
    comparison->regressions = changes_of(pairs, -1);
    comparison->improvements = changes_of(pairs, 1);
}

static bool check_comparable(const RatingRun *first, const RatingRun *second, GError **error) {
    return rating_run_check_begun(first, error) && rating_run_check_begun(second, error) &&
           (g_str_equal(first->plan.suite->digest, second->plan.suite->digest) ||
            refuse(error, ERROR_INPUT,
                   "the runs are of different suites (%s and %s); add -f SUITE "
                   "to score both by one suite's tables",
                   first->plan.suite->name, second->plan.suite->name));
}

Comparison *comparison_new(RatingRun *first_run, RatingRun *second_run,
                           const Calibration *calibration, GError **error) {
    g_autoptr(RatingRun) first = first_run, second = second_run;
    if (!check_comparable(first, second, error))
        return NULL;
    bool one_run = first->plan.is_comparison;
    const char *unfinished = one_run                           ? NULL
                             : !rating_run_is_complete(first)  ? first->path
                             : !rating_run_is_complete(second) ? second->path
                                                               : NULL;
    guint positions =
        score_of(first->results, false).positions + score_of(second->results, false).positions;
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison = (Comparison){.planned = one_run ? first->expected / first->plan.epochs : 0,
                               .early_stop = first->plan.early_stop,
                               .repeats = repeats_of_both(first->repeats, second->repeats)};
    g_autoptr(GArray) pairs = pairs_of(first, second);
    if (pairs->len == 0)
        return refuse_null(error, one_run ? ERROR_MISSING : ERROR_INPUT,
                           "no position has an answer from both players; %s",
                           one_run ? "go on with --resume"
                                   : "rate both with the same --limit, --filter, "
                                     "--seed and --maxpoint");
    comparison->sides[0] = summary_new(g_steal_pointer(&first), calibration, error);
    if (comparison->sides[0])
        comparison->sides[1] = summary_new(g_steal_pointer(&second), calibration, error);
    if (!comparison->sides[1] ||
        !duel_load(comparison->sides[0]->run, comparison->sides[1]->run, &comparison->games, error))
        return NULL;
    namesakes_tell_apart(comparison->sides, 2);
    add_figures(comparison, pairs);
    bool is_short = pairs->len < comparison->planned || !comparison->sides[0]->is_complete ||
                    !comparison->sides[1]->is_complete;
    comparison->stopped_early =
        is_short && comparison->early_stop && comparison->difference.verdict != PAIRED_INCONCLUSIVE;
    comparison->is_complete =
        (comparison->stopped_early || (!is_short && !unfinished)) && comparison->games.is_finished;
    comparison->warnings =
        warnings_of(comparison->sides, unfinished, one_run ? 0 : positions - 2 * pairs->len);
    return g_steal_pointer(&comparison);
}

static bool check_sides(const GPtrArray *runs, bool one_file, const Suite *suite, GError **error) {
    const RatingRun *run = runs->pdata[0];
    if (one_file && !run->plan.is_comparison)
        return refuse(error, ERROR_INPUT, "%s has one player; name a second run after it",
                      run->path);
    if (!one_file && run->plan.is_comparison)
        return refuse(error, ERROR_INPUT, "%s has both players of a comparison; name it alone",
                      run->path);
    // Other points could move the stop to where the run never got.
    return !suite || !run->plan.early_stop ||
           refuse(error, ERROR_INPUT,
                  "%s ran with --early-stop, so its verdict holds for its own "
                  "suite only; leave out -f",
                  run->path);
}

Comparison *comparison_load(const char *path, const char *second_path, const Rescoring *rescoring,
                            bool keep_transcripts, GError **error) {
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func((GDestroyNotify)rating_run_free);
    for (const char *const *file = (const char *[]){path, second_path, NULL}; *file; file++) {
        g_autoptr(GPtrArray) runs =
            rating_runs_load(*file, rescoring->suite, keep_transcripts, error);
        if (!runs || !check_sides(runs, !second_path, rescoring->suite, error) ||
            !rating_runs_filter(runs, rescoring->filter, error))
            return NULL;
        g_ptr_array_extend_and_steal(sides, g_steal_pointer(&runs));
    }
    return comparison_new(g_steal_pointer(&sides->pdata[0]), g_steal_pointer(&sides->pdata[1]),
                          rescoring->calibration, error);
}

void comparison_free(Comparison *comparison) {
    if (!comparison)
        return;
    summary_free(comparison->sides[0]);
    summary_free(comparison->sides[1]);
    g_clear_pointer(&comparison->themes, g_array_unref);
    g_clear_pointer(&comparison->regressions, g_array_unref);
    g_clear_pointer(&comparison->improvements, g_array_unref);
    g_strfreev(comparison->warnings);
    match_summary_free(comparison->games.match);
    g_free(comparison);
}

const char *comparison_regression(const Comparison *comparison) {
    const Defect *defects = comparison->sides[1]->defects.of;
    for (DefectKind kind = 0; kind < DEFECT_COUNT; kind++)
        if (defects[kind].cases && defects[kind].is_new)
            return "has a new defect";
    return comparison->games.verdict == PAIRED_WORSE ? "is worse"
           : comparison->difference.verdict == PAIRED_WORSE &&
                   comparison->games.verdict != PAIRED_BETTER
               ? (comparison->sides[1]->score.has_values ? "has a higher loss"
                                                         : "scores less on the suite")
               : NULL;
}
