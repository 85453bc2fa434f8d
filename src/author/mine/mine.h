// Mines themed positions from games: rounds of cheap screening until enough candidates wait, then
// deep searches of them, until each theme is full or the games run out.
// Each step is a job, of the kind "mine-screen" or "mine-analyze".
#pragma once

#include "author/mine/mined.h"

// `options->path` is the work folder. Fails when the games run out before anything is found.
Mined *mine_run(const MineSettings *settings, const JobOptions *options, GError **error);
