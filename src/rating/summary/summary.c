#include "rating/summary/summary.h"

#include "base/text.h"
#include "rating/summary/conditions.h"
#include "rating/summary/notes.h"

#include <math.h>

static void withhold_classic_rating(Summary *summary) {
    summary->score.classic_rating = NAN;
    for (guint i = 0; i < summary->themes->len; i++)
        g_array_index(summary->themes, GroupScore, i).score.classic_rating = NAN;
}

// Games tell neither what other moves are worth, nor at which move a try failed.
static void withhold_from_review(Summary *summary) {
    summary->random_percent = NAN;
    summary->score.illegal = (Share){0};
    for (guint i = 0; i < summary->themes->len; i++)
        g_array_index(summary->themes, GroupScore, i).score.illegal = (Share){0};
}

static const Calibration *built_in_for(const RatingRun *run) {
    const Calibration *calibration = calibration_built_in(run->plan.suite);
    return calibration && calibration->scale == ELO_CCRL && !run->plan.is_ccrl ? NULL : calibration;
}

Summary *summary_new(RatingRun *run, const Calibration *calibration, GError **error) {
    const Suite *suite = run->plan.suite;
    const GPtrArray *results = run->results;
    if (!rating_run_check_begun(run, error) ||
        (calibration && (!calibration_check_suite(calibration, suite, error) ||
                         !estimate_check_points(calibration, run, error)))) {
        rating_run_free(run);
        return NULL;
    }
    const char *label = run->player.settings.label;
    Summary *summary = g_new(Summary, 1);
    *summary = (Summary){.run = run,
                         .calibration = calibration ? calibration : built_in_for(run),
                         .conditions = conditions_text(&run->player, &result_at(results, 0)->item),
                         .build = label && *label ? text_excerpt(label, 200) : NULL,
                         .is_complete = rating_run_is_complete(run),
                         .score = score_of(results, suite->has_values),
                         .themes = scores_by_theme(results, suite),
                         .tags = scores_by_tag(results),
                         .rating_bands = scores_by_rating(results),
                         .random_percent = score_of_random_mover(results),
                         .epochs = epochs_of(run),
                         .effort = effort_of(run),
                         .tactics = tactics_of(results),
                         .blunders = blunders_of(results)};
    for (guint i = 0; i < results->len; i++)
        summary->outcomes[result_at(results, i)->answer->outcome]++;
    summary->faults = player_is_engine(&run->player)
                          ? results->len - summary->outcomes[OUTCOME_MOVE] + run->repeats.faults
                          : 0;
    if (summary->score.positions < ELO_LEAST_POSITIONS)
        withhold_classic_rating(summary);
    if (run->plan.is_review)
        withhold_from_review(summary);
    summary->puzzle_rating = score_as_puzzle_rating(results, &summary->rated_puzzles);
    summary->estimates = estimates_of(summary->calibration, run, &summary->score, summary->themes,
                                      summary->effort.median_ms);
    summary->diagnosis = diagnosis_against_best(run, &summary->best_moves);
    summary->defects = defects_of(run);
    summary->notes = notes_of(run, &(Noted){&summary->score, &summary->effort, summary->calibration,
                                            &summary->estimates, &summary->diagnosis.weights});
    return summary;
}

void summary_free(Summary *summary) {
    if (!summary)
        return;
    rating_run_free(summary->run);
    g_free(summary->conditions);
    g_free(summary->build);
    tactics_clear(&summary->tactics);
    g_clear_pointer(&summary->best_moves, g_array_unref);
    defects_clear(&summary->defects);
    g_array_unref(summary->themes);
    g_array_unref(summary->tags);
    g_array_unref(summary->rating_bands);
    g_free(summary->estimates.themes);
    g_free(summary->estimates.lack);
    g_free(summary->epochs.pass_percents);
    g_ptr_array_unref(summary->effort.versions);
    g_strfreev(summary->notes);
    g_free(summary);
}

void summary_drop_results(Summary *summary) {
    g_ptr_array_set_size(summary->run->results, 0);
    summary->blunders.worst[0] = NULL;
    for (int i = 0; i < CONCEPT_COUNT; i++)
        summary->diagnosis.concepts[i].example_count = 0;
    g_clear_pointer(&summary->best_moves, g_array_unref);
}

char *summary_title(const Summary *summary) {
    g_autofree char *name = text_line(summary->run->player.name);
    return summary->build ? g_strdup_printf("%s (%s)", name, summary->build) : g_strdup(name);
}
