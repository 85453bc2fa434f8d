// What a job needs to know about its players, an array of PlayerSpec.
#pragma once

#include "player/player.h"

// The players as a run header lists them.
json_t *lineup_describe(const GPtrArray *specs);
bool lineup_has_human(const GPtrArray *specs);
// How many workers, each with all the players, the machine can run at full speed.
guint lineup_workers_for_machine(const GPtrArray *specs);
