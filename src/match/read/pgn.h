// Games in PGN, from this program or any other.
#pragma once

#include "match/game_row.h"

// Whether a line near the start of the file opens with a tag.
bool games_pgn_detect(const char *path);
// A game that is unfinished or unreadable is left out, with a warning.
bool games_pgn_read(const char *path, GameRowFunc on_game, void *data, GError **error);
// The same without warnings, and without a guess at the pairs.
bool games_pgn_scan(const char *path, GameRowFunc on_game, void *data, GError **error);
