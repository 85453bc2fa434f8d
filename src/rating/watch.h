// Follows an engine's thoughts on one position: its line, and since when it has been right.
#pragma once

#include "player/class.h"
#include "rating/result.h"

typedef struct {
    const SuiteItem *item;
    bool stops_when_solved;
    char *pv;          // of the last exact score
    bool is_right;     // the last thought was
    SearchPoint since; // and so was each one from here on
} Watch;

// Makes `watch`, which starts with only its first two fields set, listen to the request.
void watch_listen(Watch *watch, Request *request);
// Gives an engine's result, which has its answer, its `pv` and `solved_at`.
void watch_conclude(const Watch *watch, Result *result);
void watch_clear(Watch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)
