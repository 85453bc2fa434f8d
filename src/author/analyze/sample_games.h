// A suite without solutions, of positions as they come in games.
#pragma once

#include "suite/index.h"

// Sets of Position.
typedef struct {
    GHashTable *positions;
    GHashTable *games_through; // a game that passes through one of these is left out whole
} Exclusions;

// Up to three positions from each phase of each game, with their histories and the phase as their
// theme. Book moves, forced moves and repeats are left out, which may leave none. `paths` is as for
// games_read_all, and `exclusions` may be NULL.
Suite *games_sample(const char *const *paths, const SuiteRequest *request,
                    const Exclusions *exclusions, GError **error);
