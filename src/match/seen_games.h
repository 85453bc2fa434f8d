// Knows a game again: by its players, its moves and its result. Played twice, it is no new
// evidence.
#pragma once

#include "match/game_row.h"

typedef struct SeenGames SeenGames;

// `paths` are the files that rows will name, and must outlive it.
SeenGames *seen_games_new(const char *const *paths);
void seen_games_free(SeenGames *seen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeenGames, seen_games_free)

// Sets the row's `fingerprint`, and its `evidence` if the game has come before.
void seen_games_judge(SeenGames *seen, GameRow *row);
