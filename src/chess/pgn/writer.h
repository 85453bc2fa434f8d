// Games as PGN in its export format.
#pragma once

#include "chess/played.h"

// The tags that do not follow from the game itself. Each may be NULL.
typedef struct {
    const char *event, *date, *round, *white, *black;
    const char *clocks[2]; // by colour
    const char *opening_pair, *seed;
} PgnTags;

// `with_comments` adds each move's score, depth and time, and a last word on the ending. The text
// ends with an empty line. Newly allocated.
char *pgn_format(const PlayedGame *played, const PgnTags *tags, bool with_comments);

// "+0.31/12 0.105s", as tournament managers write it. Newly allocated.
char *pgn_move_comment(const MoveNote *note);

// The line ends that must come before a game that is added to this plain file.
const char *pgn_gap_after(const char *path);

// Today's date as PGN writes it. Newly allocated.
char *pgn_today(void);
