// Mines themed positions from games: rounds of cheap screening until enough candidates wait, then
// deep searches of them, until each theme is full or the games run out.
//
// The steps are jobs of two kinds. A "mine-screen" record is {"task", "candidates", "faults"} for a
// game, and a "mine-analyze" record is {"task", "fen", "answer"} for one position.
#pragma once

#include "run/job.h"
#include "run/mine_ledger.h"
#include "suite/suite.h"

enum { MINE_REPLACE_GAP = 10 }; // centipawns: the filter that made STS v6

typedef struct {
    GPtrArray *players;           // PlayerSpec: see team_of
    const char *const *pgn_paths; // NULL-terminated; empty for games that the players play
    guint64 seed;
    guint per_theme;
    guint max_games;
    int min_gap;
    const Suite *excluded; // or NULL
    const Suite *refilled; // or NULL; its themes are STS themes, and their sizes replace per_theme
} MineSettings;

typedef struct {
    Ledger *ledger;     // its ids are borrowed from MineSettings.refilled
    JobResult *stopped; // the step that is incomplete, or NULL when mining has ended
    guint games;
    guint faults;                  // see Shift
    guint verdicts[VERDICT_COUNT]; // of the deep searches of candidates
    // Dropped from the refilled suite: by the gap, by the theme, and as repeated or excluded.
    guint unclear, misfiled, barred;
} Mined;

// `options->path` is the work folder.
Mined *mine_run(const MineSettings *settings, const JobOptions *options, GError **error);
void mined_free(Mined *mined);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mined, mined_free)
