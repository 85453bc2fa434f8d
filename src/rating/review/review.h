// The job that values the moves of games. A move's value is that of the position which it leads to,
// so a game takes little more than one plain search for each ply.
#pragma once

#include "job/job.h"
#include "rating/review/game.h"

// `games` holds ReviewedGame, and `players` the analyst's PlayerSpec alone.
JobResult *review_run(GPtrArray *games, GPtrArray *players, const JobOptions *options,
                      GError **error);
