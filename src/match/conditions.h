// What a stored match was played under, in the words of a report. Results are newly allocated.
#pragma once

#include "job/header.h"

// "10+0.1, 1 thread, 32 MB hash". Empty for a player that has no such settings.
char *match_player_conditions(const RunHeader *header, guint player);
// "openings balanced, a draw after 150 moves"
char *match_conditions(const RunHeader *header);
