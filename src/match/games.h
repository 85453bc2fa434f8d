// Streams the finished games of a match's run file, in task order, or of PGN or a games CSV.
#pragma once

#include "match/game_row.h"

bool games_read(const char *path, GameRowFunc on_game, void *data, GError **error);
