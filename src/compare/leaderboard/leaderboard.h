// Many rating runs, ranked. Runs share a ranking only when their scores mean the same: one suite,
// one scale of points and the same themes.
#pragma once

#include "compare/leaderboard/ranks.h"
#include "rating/summary/run_files.h"

typedef struct {
    const Suite *suite;
    const GArray *themes; // GroupScore, of one of the runs
    int scale;            // the most points of a position
    GArray *runs;         // RankedRun, the best first
    bool has_elo, has_ccrl, has_puzzle_ratings, has_models, has_games;
    GArray *heat_themes;  // guint: the indices of the themes that are worth a table
    GPtrArray *landmarks; // Landmark: those nearest to some run, the strongest first
    char *rescoring;      // the command that scores the runs as here, if not as they were; or NULL
    char **notes;         // sentences
} Ranking;

// A new array of Ranking. `paths` is as for run_files_each, and may have matches on the ladder too.
GPtrArray *leaderboard_load(char *const *paths, const Rescoring *rescoring, GError **error);

static inline const RankedRun *ranking_run(const Ranking *ranking, guint index) {
    return &g_array_index(ranking->runs, RankedRun, index);
}
