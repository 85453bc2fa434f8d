// What screening found in one game: a record of the kind "mine-screen".
#pragma once

#include "job/record.h"
#include "suite/themes/sts.h"

enum { SCREEN_MAX_PER_GAME = 4 };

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
