// A suite without solutions, of positions as they come in games.
#pragma once

#include "match/game_row.h"
#include "suite/suite.h"

// Up to three positions from each phase of each game, with their histories and the phase as their
// theme. The openings that no player chose, forced moves and repeats are left out. `paths` is as
// for games_read_all. Unless `shunned` is NULL, a game that passes through a Position of that set
// is left out whole.
Suite *games_sample(const char *const *paths, const SuiteRequest *request, GHashTable *shunned,
                    GError **error);
