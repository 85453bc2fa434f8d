// How fast this machine is just now, in moves generated a millisecond. It counts by the wall
// clock, so other work on the machine slows it as it slows an engine. The listed engines were
// measured by it: if moves_generate gets faster, CCRL_WORK must grow to match.
#pragma once

#include <glib.h>

// On the calling thread, for `ms`. At least 1.
int speed_sample(gint64 ms);
// The mean of `threads` that work at once, for half a second.
double speed_of_threads(guint threads);
