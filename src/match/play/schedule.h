// Who plays whom in each game of a match, and from which opening.
#pragma once

#include "match/settings.h"

typedef struct {
    guint players[2]; // by colour
    Color first;      // the colour of the one that was named first
    guint opening;
} ScheduledGame;

guint64 schedule_games(const MatchSettings *settings);
// `game` counts from 0. On the ladder, the opponent is player 1, for the caller to replace.
ScheduledGame schedule_game(const MatchSettings *settings, guint game);
// The number that a game has in the same match with more games.
guint schedule_renumber(const MatchSettings *settings, guint game, const MatchSettings *longer);
