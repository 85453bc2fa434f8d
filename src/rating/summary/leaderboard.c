#include "rating/summary/leaderboard.h"

#include "base/text.h"
#include "rating/run/answers.h"
#include "rating/summary/namesakes.h"

#include <math.h>

static void ranked_run_clear(gpointer run) {
    summary_free(((RankedRun *)run)->summary);
}

static void ranking_free(gpointer data) {
    Ranking *ranking = data;
    g_array_unref(ranking->runs);
    g_strfreev(ranking->notes);
    g_free(ranking);
}

static bool belongs(const Ranking *ranking, const Summary *summary, int scale) {
    bool same = g_str_equal(ranking->suite->digest, summary->run->plan.suite->digest) &&
                ranking->scale == scale && ranking->themes->len == summary->themes->len;
    for (guint i = 0; same && i < ranking->themes->len; i++) {
        const Theme *a = &group_at(ranking->themes, i)->theme,
                    *b = &group_at(summary->themes, i)->theme;
        same = g_str_equal(a->id, b->id) && g_str_equal(a->title, b->title);
    }
    return same;
}

static Ranking *ranking_for(GPtrArray *rankings, const Summary *summary, int scale) {
    for (guint i = 0; i < rankings->len; i++)
        if (belongs(rankings->pdata[i], summary, scale))
            return rankings->pdata[i];
    Ranking *ranking = g_new(Ranking, 1);
    *ranking = (Ranking){summary->run->plan.suite, summary->themes, scale,
                         g_array_new(FALSE, FALSE, sizeof(RankedRun))};
    g_array_set_clear_func(ranking->runs, ranked_run_clear);
    g_ptr_array_add(rankings, ranking);
    return ranking;
}

static bool add_summary(Summary *summary, void *rankings, G_GNUC_UNUSED GError **error) {
    GPtrArray *results = summary->run->results;
    RankedRun run = {summary};
    int scale = 0;
    for (Answers answers = {0}; answers_next(results, &answers);) {
        scale = MAX(scale, answers_item(&answers)->max_points);
        run.sample += position_hash(&answers_item(&answers)->position);
    }
    summary_drop_results(summary);
    Ranking *ranking = ranking_for(rankings, summary, scale);
    ranking->has_elo |= summary_has_elo(summary) && !summary_is_ccrl(summary);
    ranking->has_ccrl |= summary_has_elo(summary) && summary_is_ccrl(summary);
    ranking->has_puzzle_ratings |= summary->rated_puzzles > 0;
    ranking->has_models |= ranked_run_is_model(&run);
    g_array_append_val(ranking->runs, run);
    return true;
}

static void name_builds(const GArray *runs) {
    g_autofree Summary **summaries = g_new(Summary *, runs->len);
    for (guint i = 0; i < runs->len; i++)
        summaries[i] = g_array_index(runs, RankedRun, i).summary;
    namesakes_tell_apart(summaries, runs->len);
}

static int by_falling_score(gconstpointer first, gconstpointer second) {
    double a = score_level(&((const RankedRun *)first)->summary->score).value,
           b = score_level(&((const RankedRun *)second)->summary->score).value;
    return (a < b) - (a > b);
}

static int by_falling_elo(gconstpointer first, gconstpointer second) {
    double a = ((const RankedRun *)first)->summary->estimates.all.elo.value,
           b = ((const RankedRun *)second)->summary->estimates.all.elo.value;
    return a != b ? (a < b) - (a > b) : by_falling_score(first, second);
}

// All must have one, on one scale. A loss is finer than the Elo that comes from it.
static bool ranks_by_elo(const GArray *runs) {
    const RankedRun *run = (const RankedRun *)runs->data;
    for (guint i = 0; i < runs->len; i++)
        if (!summary_has_elo(run[i].summary) || run[i].summary->score.has_values ||
            summary_is_ccrl(run[i].summary) != summary_is_ccrl(run[0].summary))
            return false;
    return true;
}

static void rank(GArray *runs) {
    GCompareFunc order = ranks_by_elo(runs) ? by_falling_elo : by_falling_score;
    g_array_sort(runs, order);
    RankedRun *run = (RankedRun *)runs->data;
    for (guint i = 0; i < runs->len; i++)
        run[i].rank = i > 0 && order(&run[i], &run[i - 1]) == 0 ? run[i - 1].rank : i + 1;
}

// Better in score or cost, and worse in neither.
static bool outdoes(const Summary *one, const Summary *other) {
    double gain = score_level(&one->score).value - score_level(&other->score).value,
           saving = other->effort.cost_per_1000 - one->effort.cost_per_1000;
    return gain >= 0 && saving >= 0 && (gain > 0 || saving > 0);
}

static void find_frontier(GArray *runs) {
    RankedRun *run = (RankedRun *)runs->data;
    for (guint i = 0; i < runs->len; i++) {
        run[i].is_on_frontier = !isnan(run[i].summary->effort.cost);
        for (guint j = 0; j < runs->len; j++)
            run[i].is_on_frontier &= !outdoes(run[j].summary, run[i].summary);
    }
}

static char **notes_on(const Ranking *ranking, const GPtrArray *rankings) {
    bool samples_differ = false, epochs_differ = false, has_extrapolated = false;
    bool scores_rise = false, has_estimated_tokens = false, has_unfinished = false;
    for (guint i = 0; i < ranking->runs->len; i++) {
        const Summary *summary = ranking_run(ranking, i)->summary;
        samples_differ |= ranking_run(ranking, i)->sample != ranking_run(ranking, 0)->sample;
        epochs_differ |= summary->epochs.count != ranking_run(ranking, 0)->summary->epochs.count;
        has_extrapolated |= summary->estimates.all.extrapolated;
        scores_rise |=
            i > 0 && by_falling_score(ranking_run(ranking, i - 1), ranking_run(ranking, i)) > 0;
        has_estimated_tokens |= summary->effort.total.is_estimated;
        has_unfinished |= !summary->is_complete;
    }
    guint alike = 0;
    for (guint i = 0; i < rankings->len; i++)
        alike += g_str_equal(((const Ranking *)rankings->pdata[i])->suite->digest,
                             ranking->suite->digest);
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    if (samples_differ)
        text_list_add(notes, "The runs had different samples of the suite.");
    if (epochs_differ)
        text_list_add(notes, "The runs differ in their epochs. A score is the mean of all a run's "
                             "answers, and its tokens and cost are their total.");
    if ((ranking->has_elo || ranking->has_ccrl) && !ranks_by_elo(ranking->runs) &&
        !ranking->suite->has_values)
        text_list_add(notes, "Some players have no Elo, so the ranks follow the score.");
    if (scores_rise)
        text_list_add(notes, "The ranks follow the Elo, which counts more than the score.");
    if (has_estimated_tokens)
        text_list_add(notes, "Some tokens and costs are estimated, since a server gave no counts.");
    if (has_extrapolated)
        text_list_add(notes,
                      "An Elo marked * is extrapolated beyond the players of the calibration.");
    if (alike > 1)
        text_list_add(notes,
                      "These runs cover %u of the themes at %d points a position; the suite's "
                      "other runs are ranked apart.",
                      ranking->themes->len, ranking->scale);
    if (alike > 1 && has_unfinished)
        text_list_add(notes, "An incomplete run covers only the themes that it has reached.");
    return g_strv_builder_end(notes);
}

GPtrArray *leaderboard_load(char *const *paths, const Rescoring *rescoring, GError **error) {
    g_autoptr(GPtrArray) rankings = g_ptr_array_new_with_free_func(ranking_free);
    if (!run_files_each(paths, rescoring, add_summary, rankings, error))
        return NULL;
    if (rankings->len == 0)
        return refuse_null(error, ERROR_INPUT,
                           "a leaderboard needs runs of `rate`; report others one by one");
    if (rankings->len > 1)
        g_message("The runs differ in suite, scale or themes, so there are %u rankings%s",
                  rankings->len,
                  rescoring->suite ? "" : "; -f SUITE scores all by one suite's tables");
    for (guint i = 0; i < rankings->len; i++) {
        Ranking *ranking = rankings->pdata[i];
        rank(ranking->runs);
        name_builds(ranking->runs);
        find_frontier(ranking->runs);
        ranking->notes = notes_on(ranking, rankings);
    }
    return g_steal_pointer(&rankings);
}
