// Finds the positions of one game that deserve a deep search.
#pragma once

#include "author/mine/criteria.h"
#include "author/mine/engines.h"
#include "author/mine/record.h"

typedef struct Trial Trial;

// Gives false to drop the position, and also sets `error` if it could not tell.
typedef bool (*Stage)(Trial *trial, GError **error);

typedef struct {
    Stage passes;        // all stages of the preset; sets the trial's move and themes
    guint per_game;      // at most SCREEN_MAX_PER_GAME
    int min_gap;         // what the deep search will ask for; screening asks for more
    ThemeSet wanted;     // positions of other themes are not searched
    ThemeSet scarce;     // themes to screen more leniently
    GHashTable *refused; // a set of Position, only read
    guint64 seed;        // orders the positions
} Screen;

// One position on its way through the stages.
struct Trial {
    const Screen *screen;
    MineWorker *worker;
    const Game *game;
    guint ply;
    const Position *position;
    Move move; // the best so far
    ThemeSet themes;
};

// The analyst's search of the position, as mine_analyse. NULL too with fewer than two lines.
Answer *trial_search(const Trial *trial, int lines, int divisor, GError **error);

// Freed with g_free.
ScreenedGame *screen_game(const Screen *screen, MineWorker *worker, const Game *game,
                          GError **error);
