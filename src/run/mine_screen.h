// Finds the positions of one game that deserve a deep search, by ever longer short ones.
#pragma once

#include "run/mine_criteria.h"
#include "run/mine_team.h"

enum { SCREEN_MAX_PER_GAME = 2 };

typedef struct {
    int min_gap;         // what the deep search will ask for; screening asks for more
    ThemeSet wanted;     // positions of other themes are not searched
    ThemeSet scarce;     // themes to screen more leniently
    GHashTable *refused; // a set of Position, only read
    guint64 seed;        // orders the positions
} Screen;

// A new array of {"fen", "move", "themes"}, where "themes" is a ThemeSet.
json_t *screen_game(const Screen *screen, Shift *shift, const Game *game, GError **error);
