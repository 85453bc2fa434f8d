// What `rate` and `compare` ask where the command line is silent: the suite, its size and the time.
#pragma once

#include "cli/inputs.h"
#include "rating/run/rate.h"

// Whether a bare `-e ENGINE` was typed, which gets the CCRL run.
bool defaults_mean_ccrl(const Arguments *arguments);
// Prepares the players and loads the suite. A resumed run keeps what it had. `settings` comes with
// the plan's flags, and then borrows from `scoring`; the caller frees its players. `*movetime_ms`
// is for an engine that has no limit.
bool defaults_prepare(Arguments *arguments, RateSettings *settings, Rescoring *scoring,
                      gint64 *movetime_ms, GError **error);
