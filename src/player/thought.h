// What an engine says about its best line while it searches.
#pragma once

#include <glib.h>
#include <stdbool.h>

// How far a search has come. Depth and nodes are as reported, or 0.
typedef struct {
    gint64 time_us, nodes;
    int depth;
} SearchPoint;

typedef struct {
    const char *pv; // as the engine wrote it, perhaps with other words after it; NULL for none
    bool is_bound;  // the line comes from a search that failed high or low
    SearchPoint at;
    int score; // the last exact one, or 0
} Thought;

// Returns true to ask for the move at once.
typedef bool (*ThoughtFunc)(const Thought *thought, void *listener);
