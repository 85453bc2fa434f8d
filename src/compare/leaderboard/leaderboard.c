#include "compare/leaderboard/leaderboard.h"

#include "base/text.h"
#include "compare/leaderboard/ladder_games.h"
#include "compare/leaderboard/privacy.h"
#include "rating/summary/namesakes.h"

#include <math.h>

// With fewer, a theme's score is good to no better than 20 points either way.
enum { LEAST_IN_A_THEME = 20 };

static void ranked_run_clear(gpointer data) {
    RankedRun *run = data;
    summary_free(run->summary);
    match_summary_free(run->games);
    g_array_unref(run->marks);
    setup_clear(&run->setup);
}

static void ranking_free(gpointer data) {
    Ranking *ranking = data;
    g_array_unref(ranking->runs);
    g_array_unref(ranking->heat_themes);
    g_ptr_array_unref(ranking->landmarks);
    g_free(ranking->rescoring);
    g_strfreev(ranking->notes);
    g_free(ranking);
}

static bool belongs(const Ranking *ranking, const Summary *summary) {
    bool same = g_str_equal(ranking->suite->digest, summary->run->plan.suite->digest) &&
                ranking->scale == summary->score.scale &&
                ranking->themes->len == summary->themes->len;
    for (guint i = 0; same && i < ranking->themes->len; i++) {
        const Theme *a = &group_at(ranking->themes, i)->theme,
                    *b = &group_at(summary->themes, i)->theme;
        same = g_str_equal(a->id, b->id) && g_str_equal(a->title, b->title);
    }
    return same;
}

static Ranking *ranking_for(GPtrArray *rankings, const Summary *summary) {
    for (guint i = 0; i < rankings->len; i++)
        if (belongs(rankings->pdata[i], summary))
            return rankings->pdata[i];
    Ranking *ranking = g_new(Ranking, 1);
    *ranking = (Ranking){summary->run->plan.suite,
                         summary->themes,
                         summary->score.scale,
                         g_array_new(FALSE, FALSE, sizeof(RankedRun)),
                         .heat_themes = g_array_new(FALSE, FALSE, sizeof(guint)),
                         .landmarks = g_ptr_array_new()};
    g_array_set_clear_func(ranking->runs, ranked_run_clear);
    g_ptr_array_add(rankings, ranking);
    return ranking;
}

typedef struct {
    GPtrArray *rankings;
    LadderGames *games;
} Loading;

static bool add_summary(Summary *summary, void *data, GError **error) {
    const Loading *loading = data;
    RankedRun run = {summary};
    if (!ladder_games_join(loading->games, &run, error)) {
        summary_free(summary);
        return false;
    }
    run.marks = marks_of(summary->run->results);
    summary_drop_results(summary);
    Ranking *ranking = ranking_for(loading->rankings, summary);
    ranking->has_games |= run.games != NULL;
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
    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *build = summaries[i]->build;
        summaries[i]->build = build ? privacy_text(build) : NULL;
    }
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

static void choose_heat_themes(Ranking *ranking) {
    for (guint theme = 0; !ranking->suite->has_values && theme < ranking->themes->len; theme++) {
        guint least = G_MAXUINT;
        for (guint i = 0; i < ranking->runs->len; i++)
            least = MIN(least,
                        group_at(ranking_run(ranking, i)->summary->themes, theme)->score.positions);
        if (least >= LEAST_IN_A_THEME)
            g_array_append_val(ranking->heat_themes, theme);
    }
    if (ranking->heat_themes->len < 2)
        g_array_set_size(ranking->heat_themes, 0);
}

static bool is_near(const Landmark *landmark, const RankedRun *run) {
    Landmarks suite = summary_landmarks(run->summary),
              games = landmarks_around(ranked_run_games_elo(run));
    return landmark == suite.below || landmark == suite.above || landmark == games.below ||
           landmark == games.above;
}

static void choose_landmarks(Ranking *ranking) {
    for (const Landmark *landmark = landmark_list(); landmark->name; landmark++) {
        bool is_wanted = false;
        for (guint i = 0; i < ranking->runs->len; i++)
            is_wanted |= is_near(landmark, ranking_run(ranking, i));
        if (is_wanted)
            g_ptr_array_insert(ranking->landmarks, 0, (gpointer)landmark);
    }
}

static void note_rows(GStrvBuilder *notes, const Ranking *ranking) {
    bool has_tie = false, has_below_random = false;
    for (guint i = 0; i < ranking->runs->len; i++) {
        const RankedRun *run = ranking_run(ranking, i);
        has_tie |= run->rank != i + 1;
        has_below_random |= summary_is_below_random(run->summary);
        for (guint j = 0; run->games && j < run->games->notes->len; j++) {
            g_autofree char *name = summary_title(run->summary),
                            *note = privacy_text(run->games->notes->pdata[j]);
            text_list_add(notes, "The games of %s: %s", name, note);
        }
    }
    if (has_tie)
        text_list_add(notes, "Players share a rank where the positions cannot separate them.");
    if (has_below_random)
        text_list_add(notes,
                      "An Elo below random's %.0f mostly tells how often a player has no legal "
                      "move, which loses a game.",
                      landmark_list()->elo);
}

static char **notes_on(const Ranking *ranking, const GPtrArray *rankings) {
    bool samples_differ = false, epochs_differ = false, has_extrapolated = false;
    bool scores_rise = false, has_estimated_tokens = false, has_unfinished = false;
    for (guint i = 0; i < ranking->runs->len; i++) {
        const Summary *summary = ranking_run(ranking, i)->summary;
        samples_differ |=
            !marks_share_positions(ranking_run(ranking, i)->marks, ranking_run(ranking, 0)->marks);
        epochs_differ |= summary->epochs.count != ranking_run(ranking, 0)->summary->epochs.count;
        has_extrapolated |= summary_is_extrapolated(summary);
        scores_rise |= i > 0 && score_level(&ranking_run(ranking, i - 1)->summary->score).value <
                                    score_level(&summary->score).value;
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
    if ((ranking->has_elo || ranking->has_ccrl) && !ranks_follow_elo(ranking->runs) &&
        !ranking->suite->has_values)
        text_list_add(notes, "Some players have no Elo, so the ranks follow the score.");
    if (scores_rise)
        text_list_add(notes, "The ranks follow the Elo, which counts more than the score.");
    if (has_estimated_tokens)
        text_list_add(notes, "Some tokens and costs are estimated, since a server gave no counts.");
    if (has_extrapolated)
        text_list_add(notes,
                      "An Elo marked * is extrapolated beyond the players of the calibration.");
    note_rows(notes, ranking);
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
    g_autofree char **others =
        g_memdup2(paths, (g_strv_length((char **)paths) + 1) * sizeof *paths);
    g_autoptr(LadderGames) games = ladder_games_take(others);
    if (!run_files_each(others, rescoring, add_summary, &(Loading){rankings, games}, error))
        return NULL;
    ladder_games_warn_of_unused(games);
    if (rankings->len == 0)
        return refuse_null(error, ERROR_INPUT,
                           "a leaderboard needs runs of `rate`; report others one by one");
    if (rankings->len > 1)
        g_message("The runs differ in suite, scale or themes, so there are %u rankings%s",
                  rankings->len,
                  rescoring->suite ? "" : "; -f SUITE scores all by one suite's tables");
    for (guint i = 0; i < rankings->len; i++) {
        Ranking *ranking = rankings->pdata[i];
        ranks_assign(ranking->runs);
        name_builds(ranking->runs);
        find_frontier(ranking->runs);
        choose_heat_themes(ranking);
        choose_landmarks(ranking);
        ranking->rescoring = setup_rescoring_command(rescoring);
        ranking->notes = notes_on(ranking, rankings);
    }
    return g_steal_pointer(&rankings);
}
