// What a mining run is asked for, and what it has found.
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

typedef struct {
    SuiteItem item;
    const Answer *analysis;
} MinedItem;

typedef enum { DROP_SMALL_GAP, DROP_MISFILED, DROP_EXCLUDED, DROP_COUNT } DropReason;

// A position that leaves the refilled suite.
typedef struct {
    const SuiteItem *item;
    DropReason reason;
} Dropped;

typedef struct {
    const MineSettings *settings;
    GArray *items; // MinedItem, by theme; empty until mining has ended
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
