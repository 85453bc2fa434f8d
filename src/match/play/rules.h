// What a game is played under, beyond the laws of chess.
#pragma once

#include "chess/clock.h"

// Holds when both players' scores agree with it for `moves` moves each in a row.
typedef struct {
    int score, moves;
    int from; // the first move at which a draw may be declared
} Adjudication;

// Zero turns a rule off, so {0} is plain chess without a clock.
typedef struct {
    Clock clocks[2];   // by colour: both or neither
    gint64 margin_ms;  // a move may overstep the clock by this much
    int max_moves;     // drawn when each side has made this many moves after the opening
    Adjudication win;  // one side leads by the score or more
    Adjudication draw; // neither leads by more than the score
} Rules;
