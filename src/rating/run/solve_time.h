// Follows an engine's thoughts on one position: its line, and since when it has been right.
#pragma once

#include "player/class.h"
#include "rating/run/result.h"

typedef struct {
    const SuiteItem *item;
    bool stops_when_solved;
    bool is_pv_strict; // as in UCI; xboard lets an engine write anything there
    char *pv;          // of the last exact score
    bool is_right;     // the last thought was
    SearchPoint since; // and so was each one from here on
} SolveTimer;

// Makes `timer`, which starts with only its first three fields set, listen to the request.
void solve_timer_listen(SolveTimer *timer, Request *request);
// Gives an engine's result, which has its answer, its `pv` and `solved_at`.
void solve_timer_conclude(const SolveTimer *timer, Result *result);
void solve_timer_clear(SolveTimer *timer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SolveTimer, solve_timer_clear)
