// A player's time control, and its text.
#pragma once

#include "base/error.h"

typedef struct {
    gint64 time_ms, increment_ms;
    int moves; // the clock gains time_ms again after this many; 0 for never
} Clock;

// Reads the whole of "[MOVES/]SECONDS[+INCREMENT]", where the seconds may be "MINUTES:SS".
bool clock_parse(const char *text, Clock *clock, GError **error);
// As PGN's TimeControl tag has it. Newly allocated.
char *clock_format(const Clock *clock);
