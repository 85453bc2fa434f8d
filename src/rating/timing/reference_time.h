// The time a position that matches the classic rating's conditions on this processor.
#pragma once

#include "rating/run/rate.h"

// Runs a benchmark of about a quarter of a second; at least 50 ms, as in the original. That never
// gives quite the same time twice, so a resumed run keeps its first one, and shards are refused.
bool reference_time_choose(const RateSettings *settings, const JobOptions *options,
                           gint64 *movetime_ms, GError **error);
// The time that --getrating or --ccrl chose for the run that is being resumed; else 0.
gint64 reference_time_stored(const RateSettings *settings, const JobOptions *options);
