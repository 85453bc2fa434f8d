// Who plays whom in each game of a match, and from which opening.
#pragma once

#include "match/settings.h"

typedef struct {
    guint players[2]; // by colour
    Color first;      // the colour of the one that was named first
    guint opening;
} ScheduledGame;

guint64 schedule_games(const MatchSettings *settings);
// `game` counts from 0.
ScheduledGame schedule_game(const MatchSettings *settings, guint game);
