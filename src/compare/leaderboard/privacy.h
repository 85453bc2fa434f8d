// What a leaderboard keeps from its readers: the folders of absolute paths, and the value of
// anything that is called a key, a token or the like.
#pragma once

#include "player/info.h"

// One line without them. Newly allocated.
char *privacy_text(const char *text);
// The same in place, for a text that is interned or NULL.
void privacy_apply(const char **text);
void privacy_apply_to_player(PlayerInfo *player);
