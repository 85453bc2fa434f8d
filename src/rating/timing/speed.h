// How fast this machine is just now, by os/yardstick.h, in units of work a millisecond.
#pragma once

#include <glib.h>

// On the calling thread, for `ms` of the clock that `now_ms` reads.
double speed_by_clock(double (*now_ms)(void), double ms);
// By the wall clock, so that other work on the machine slows it as it slows an engine. At least 1.
int speed_sample(gint64 ms);
// The mean of `threads` that work at once, for half a second.
double speed_of_threads(guint threads);
