// Knows a game again: by its players, its moves and its result. Played twice, it is no new
// evidence.
#pragma once

#include "match/game_row.h"

typedef struct Repeats Repeats;

// `paths` are the files that rows will name, and must outlive it.
Repeats *repeats_new(const char *const *paths);
void repeats_free(Repeats *repeats);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repeats, repeats_free)

// Sets the row's `fingerprint`, and its `evidence` if the game has come before.
void repeats_judge(Repeats *repeats, GameRow *row);
