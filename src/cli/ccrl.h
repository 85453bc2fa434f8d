// What --ccrl does to a command line.
#pragma once

#include "cli/command.h"
#include "rating/rate.h"

// Before the suite and the player are loaded: sets the standard conditions, or refuses others.
bool ccrl_take_arguments(Arguments *arguments, GError **error);
// After that: checks them, and gives the engine its time.
bool ccrl_prepare(const Arguments *arguments, RateSettings *settings, GError **error);
