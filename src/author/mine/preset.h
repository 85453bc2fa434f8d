// What `mine --preset` chooses: the themes, the games and the criteria.
#pragma once

#include "author/mine/candidates.h"
#include "author/mine/games.h"
#include "author/mine/screen.h"

typedef struct {
    int themes; // it fills those from 1 to this
    int lines;  // of the deep search
    GameLength game_length;
    guint per_game; // see Screen
    Stage passes;   // see Screen
    // Judges a deep search that has all its lines. It may drop some of them, and offer other
    // themes.
    Verdict (*judge)(Candidate *candidate, int min_gap);
} Preset;

extern const Preset preset_v1, preset_v2;
