// Moves as people type them.
#pragma once

#include "chess/position.h"

#include <glib.h>

// Takes all that move_parse does, and also "12. Nf3", "knight takes f3" and "castle long".
// MOVE_NONE comes with a newly allocated `*advice`: what is wrong, and what could be meant.
Move human_entry_read(const Position *position, const char *text, char **advice);

// The legal moves in SAN, on wrapped lines. Newly allocated.
char *human_entry_moves(const Position *position);
