// What a mining run is asked for, and what it has found.
#pragma once

#include "author/mine/preset.h"
#include "job/job.h"
#include "suite/suite.h"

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

typedef struct {
    const MineSettings *settings;
    GArray *items;          // MinedItem, by theme; empty until mining has ended
    Candidates *candidates; // its ids are borrowed from MineSettings.refilled
    JobResult *stopped;     // the step that is incomplete, or NULL when mining has ended
    guint games;
    guint faults;                  // see MineWorker
    guint verdicts[VERDICT_COUNT]; // of the deep searches of candidates
    // Dropped from the refilled suite: by the gap, by the theme, and as repeated or excluded.
    guint unclear, misfiled, excluded;
} Mined;

// With nothing found yet.
Mined *mined_new(const MineSettings *settings);
void mined_free(Mined *mined);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mined, mined_free)

// Gives each kept position an id and a point table, and adds it to `mined->items`.
void mined_add_items(Mined *mined);
