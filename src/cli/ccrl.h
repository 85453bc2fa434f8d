// What --ccrl does to a command line.
#pragma once

#include "cli/command.h"
#include "rating/run/rate.h"

// Whether nothing on it, which has one player, is against the standard conditions.
bool ccrl_allows(const Arguments *arguments);
// Before the suite and the player are loaded: sets the standard conditions, or refuses others.
bool ccrl_take_arguments(Arguments *arguments, GError **error);
// After that: checks them, and gives the engine its time.
bool ccrl_prepare(const Arguments *arguments, RateSettings *settings, GError **error);
