// Streams the games of run files of matches, in task order, and of PGN and games CSV files.
#pragma once

#include "job/header.h"
#include "match/game_row.h"
#include "match/record.h"

// Players have the names of match/read/roster.h, and each row says whether it is evidence. `paths`
// is NULL-terminated.
bool games_read(const char *const *paths, GameRowFunc on_game, void *data, GError **error);
// The same for those who want moves: a game in PGN needs no result, and no names.
bool games_read_all(const char *const *paths, GameRowFunc on_game, void *data, GError **error);
// Gives one record of that run as a row, without a look at earlier games.
bool games_take_record(const RunHeader *header, const GameRecord *game, GameRowFunc on_game,
                       void *data, GError **error);
