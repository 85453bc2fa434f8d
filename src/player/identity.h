// The one place that decides whether two players are the same, and how to tell namesakes apart.
#pragma once

#include "player/info.h"

// What differs, as in "the setting nodes differs (100, then 200)"; NULL for the same player. Names,
// paths and prices do not count. Newly allocated.
char *player_difference(const PlayerInfo *first, const PlayerInfo *second);
// For each player, the words that set it apart from the others of its name, such as "nodes 100" or
// "./old". Empty where nothing does. Freed with g_strfreev.
char **players_tell_apart(const PlayerInfo *const *players, guint count);
