// Finds the positions of one game that deserve a deep search.
#pragma once

#include "author/mine/candidates.h"
#include "author/mine/games.h"
#include "job/record.h"

enum { SCREEN_MAX_PER_GAME = 4 };

typedef struct Trial Trial;

// What `mine --preset` chooses: the themes, the games and the criteria.
typedef struct {
    int themes; // it fills those from 1 to this
    int lines;  // of the deep search
    GameLength game_length;
    guint per_game; // candidates; at most SCREEN_MAX_PER_GAME
    // Sets the trial's move and themes. False drops the position; with `error`, it could not tell.
    bool (*passes)(Trial *trial, GError **error);
    // Judges a deep search that has all its lines. It may drop some, and offer other themes.
    Verdict (*judge)(Candidate *candidate, int min_gap);
} Preset;

extern const Preset preset_v1, preset_v2;

typedef struct {
    const Preset *preset;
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

// What screening found in one game: a record of the kind "mine-screen".
typedef struct {
    Record record;
    guint faults; // see MineWorker
    guint count;
    struct {
        Position position;
        Move move;
        ThemeSet themes;
    } candidates[SCREEN_MAX_PER_GAME];
} ScreenedGame;

extern const RecordFormat screened_game_format;

// Freed with g_free.
ScreenedGame *screen_game(const Screen *screen, MineWorker *worker, const Game *game,
                          GError **error);
