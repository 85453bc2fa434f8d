// Mines themed positions from games: rounds of cheap screening until enough candidates wait, then
// deep searches of them, until each theme is full or the games run out.
// Each step is a job, of the kind "mine-screen" or "mine-analyze".
#pragma once

#include "author/mine/screen.h"
#include "job/job.h"

enum { MINE_REPLACE_GAP = 10 }; // centipawns: the filter that made STS v6

typedef struct {
    const Preset *preset;
    GPtrArray *players;           // PlayerSpec: see mine_engines_of
    const char *const *pgn_paths; // NULL-terminated; empty for games that the players play
    const char *name;             // what new ids start with
    guint64 seed;
    guint per_theme;
    guint max_games;
    int min_gap;
    const Suite *excluded; // or NULL
    const Suite *refilled; // or NULL; its themes are STS themes, and their sizes replace per_theme
} MineSettings;

typedef enum { DROP_SMALL_GAP, DROP_MISFILED, DROP_EXCLUDED, DROP_COUNT } DropReason;

// A position that leaves the refilled suite.
typedef struct {
    const SuiteItem *item;
    DropReason reason;
} Dropped;

typedef struct {
    const MineSettings *settings;
    GArray *items;       // SuiteItem, by theme; empty until mining has ended
    GPtrArray *analyses; // borrowed: the Answer of each item
    Candidates *candidates;
    GArray *dropped;    // Dropped
    JobResult *stopped; // the step that is incomplete, or NULL when mining has ended
    guint games;
    guint faults;                  // see MineWorker
    guint verdicts[VERDICT_COUNT]; // of the deep searches of candidates
    guint drops[DROP_COUNT];
} Mined;

// With nothing found yet.
Mined *mined_new(const MineSettings *settings);
void mined_free(Mined *mined);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mined, mined_free)

void mined_drop(Mined *mined, const SuiteItem *item, DropReason reason);
// Gives each kept position an id and a point table, and adds it to `mined->items`.
void mined_add_items(Mined *mined);

// `options->path` is the work folder. Fails when the games run out before anything is found.
Mined *mine_run(const MineSettings *settings, const JobOptions *options, GError **error);
