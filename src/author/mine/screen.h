// Finds the positions of one game that deserve a deep search, by ever longer short ones.
#pragma once

#include "author/mine/criteria.h"
#include "author/mine/engines.h"
#include "author/mine/record.h"

typedef struct {
    int min_gap;         // what the deep search will ask for; screening asks for more
    ThemeSet wanted;     // positions of other themes are not searched
    ThemeSet scarce;     // themes to screen more leniently
    GHashTable *refused; // a set of Position, only read
    guint64 seed;        // orders the positions
} Screen;

// Freed with g_free.
ScreenedGame *screen_game(const Screen *screen, MineWorker *worker, const Game *game,
                          GError **error);
