// Trial searches that find what to ask of an engine, so that it searches for the standard time.
#pragma once

#include "player/player.h"
#include "suite/suite.h"

// The time is for `workers` copies that run at once. An engine that will not use a fixed time for a
// move is switched to a clock, if it does better on that.
bool ccrl_choose_time(PlayerSpec *engine, const Suite *suite, guint workers, gint64 *movetime_ms,
                      GError **error);
