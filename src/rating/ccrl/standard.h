// The one set of conditions under which an engine gets a CCRL estimate.
#pragma once

#include "player/player.h"
#include "suite/suite.h"

#define CCRL_SUITE "sts-v5"

enum {
    CCRL_MAX_POINTS = 100,
    CCRL_HASH_MB = 16,
    CCRL_WORK = 450000,    // a search takes as long as a perft of this many leaves: see speed.h
    CCRL_SPEED_EVERY = 25, // positions between samples of the machine's speed
    CCRL_SPEED_MS = 20,
};

// Sets the threads, the hash and the overhead options. Fails when `settings` ask for others, or
// have a limit of their own.
bool ccrl_apply(PlayerSettings *settings, GError **error);
// The same check on what the prepared player really uses.
bool ccrl_check_player(const PlayerInfo *player, GError **error);

// The time to ask of the engine, so that it searches for the standard time when `workers` copies
// run at once. A few trial searches on `suite` show how it keeps time.
bool ccrl_choose_time(const PlayerSpec *engine, const Suite *suite, guint workers,
                      gint64 *movetime_ms, GError **error);
