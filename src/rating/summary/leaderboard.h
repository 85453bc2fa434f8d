// Many rating runs, ranked. Runs share a ranking only when their scores mean the same: one suite,
// one scale of points and the same themes.
#pragma once

#include "rating/summary/run_files.h"

typedef struct {
    Summary *summary;    // its run has no results left, to save memory
    guint rank;          // from 1; equal scores share one
    guint32 sample;      // the same for runs of the same positions
    bool is_on_frontier; // it has a cost, and no other run outdoes it
} RankedRun;

typedef struct {
    const Suite *suite;
    const GArray *themes; // GroupScore, of one of the runs
    int scale;            // the most points of a position
    GArray *runs;         // RankedRun, the best first
    bool has_elo, has_ccrl, has_puzzle_ratings, has_models;
    char **notes; // sentences
} Ranking;

// A new array of Ranking. `paths` is as for run_files_each.
GPtrArray *leaderboard_load(char *const *paths, const Rescoring *rescoring, GError **error);

static inline bool ranked_run_is_model(const RankedRun *run) {
    return run->summary->run->player.kind == PLAYER_LLM;
}

static inline const RankedRun *ranking_run(const Ranking *ranking, guint index) {
    return &g_array_index(ranking->runs, RankedRun, index);
}
