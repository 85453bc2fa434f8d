// Games as PGN in its export format.
#pragma once

#include "chess/played.h"

// `tags`, an object of strings, may be NULL. Those of the seven required tags that it lacks are
// written as unknown; Result, SetUp, FEN, PlyCount, BookPlies, Termination and Ending come from the
// game. `with_comments` adds each move's score, depth and time, and a last word on the ending.
// The text ends with an empty line. Newly allocated.
char *pgn_format(const PlayedGame *played, const json_t *tags, bool with_comments);

// Today's date as PGN writes it. Newly allocated.
char *pgn_today(void);
