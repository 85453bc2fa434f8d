// Played games as they stand in run files. A record of a match also has "white" and "black" (which
// of the header's players), "pair" (the same for an opening's two games), "date" and "time_ms".
#pragma once

#include "base/error.h"
#include "chess/played.h"

json_t *game_record_new(const PlayedGame *played);
// Checks every move.
PlayedGame *game_record_read(const json_t *record, GError **error);
