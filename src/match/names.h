// Names that tell players apart.
#pragma once

#include <glib.h>

// Renames those PlayerInfos that share a name: by what differs, as in "Stockfish (Skill Level=5)"
// or "Stockfish (./old)", else by a number.
void match_names_make_distinct(GPtrArray *players);
