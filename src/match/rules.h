// What a game is played under, beyond the laws of chess.
#pragma once

#include "base/error.h"

typedef struct {
    gint64 time_ms, increment_ms;
    int moves; // the clock gains time_ms again after this many
} Clock;

// Holds when both players' scores agree with it for `moves` moves each in a row.
typedef struct {
    int score, moves;
    int from; // the first move at which a draw may be declared
} Adjudication;

// Zero turns a rule off, so {0} is plain chess without a clock.
typedef struct {
    Clock clock;
    gint64 margin_ms;  // a move may overstep the clock by this much
    int max_moves;     // drawn when each side has made this many moves after the opening
    Adjudication win;  // one side leads by the score or more
    Adjudication draw; // neither leads by more than the score
} Rules;

// An option's `parse`, for "[MOVES/]SECONDS[+INCREMENT]", where the seconds may be "MINUTES:SS".
bool clock_parse(const char *text, void *clock, GError **error);
// The clock as PGN's TimeControl tag has it, newly allocated; NULL when there is none.
char *rules_time_control(const Rules *rules);
