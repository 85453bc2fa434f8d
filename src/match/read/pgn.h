// Games in PGN, from this program or any other.
#pragma once

#include "match/game_row.h"

// Whether a line near the start of the file opens with a tag.
bool games_pgn_detect(const char *path, bool in_doubt);
// A game that is unreadable is left out, with a warning. Unless `takes_any`, so is one that is
// unfinished or has one name on both sides.
bool games_pgn_read(const char *path, bool takes_any, GameRowFunc on_game, void *data,
                    GError **error);
// The same without warnings, and without a guess at the pairs.
bool games_pgn_scan(const char *path, GameRowFunc on_game, void *data, GError **error);
