// What a game is played under, beyond the laws of chess.
#pragma once

#include "base/error.h"

// Zero turns a rule off, so {0} is plain chess without a clock.
typedef struct {
    gint64 clock_ms, increment_ms;
    int clock_moves;  // the clock gains clock_ms again after this many moves
    gint64 margin_ms; // a move may overstep the clock by this much
    int max_moves;    // drawn when each side has made this many moves after the opening
    // Won when both players' scores give one side win_score for win_moves moves each in a row.
    int win_score, win_moves;
    // Drawn when they stay within draw_score for draw_moves moves each, from move draw_after on.
    int draw_score, draw_moves, draw_after;
} Rules;

// Sets the clock from "[MOVES/]SECONDS[+INCREMENT]", where the seconds may be "MINUTES:SS".
bool rules_set_clock(Rules *rules, const char *text, GError **error);
// The clock as PGN's TimeControl tag has it, newly allocated; NULL when there is none.
char *rules_time_control(const Rules *rules);
