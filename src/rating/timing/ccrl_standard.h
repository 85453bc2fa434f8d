// The one set of conditions under which an engine gets a CCRL estimate.
#pragma once

#include "player/player.h"

#define CCRL_SUITE "fresh-ccrl"

enum {
    CCRL_POSITIONS = 700,
    CCRL_MAX_POINTS = 100,
    CCRL_HASH_MB = 16,
    CCRL_WORK = 3300000,   // a search takes as long as this much work: see speed.h
    CCRL_SPEED_EVERY = 20, // positions between samples of the machine's speed
    CCRL_SPEED_MS = 40,
};

// Sets the threads, the hash and the overhead options. Fails when `settings` ask for others, or
// have a limit of their own.
bool ccrl_apply(PlayerSettings *settings, GError **error);
// The same check on what the prepared player really uses.
bool ccrl_check_player(const PlayerInfo *player, GError **error);
// What `score`, which was earned in `time_share` of the standard time, would be in all of it.
double ccrl_standard_score(double score, double time_share);
