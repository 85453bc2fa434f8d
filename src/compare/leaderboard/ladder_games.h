// The matches on the ladder among a leaderboard's files, and whose they are.
#pragma once

#include "compare/leaderboard/ranks.h"

typedef struct LadderGames LadderGames;

// Takes those matches out of `paths`, which is NULL-terminated and owns nothing.
LadderGames *ladder_games_take(char **paths);
void ladder_games_free(LadderGames *games);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LadderGames, ladder_games_free)

// Sets the run's `games`, if its very player has any, and its `setup`.
bool ladder_games_join(LadderGames *games, RankedRun *run, GError **error);
void ladder_games_warn_of_unused(const LadderGames *games);
