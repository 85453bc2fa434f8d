// Names that tell a match's players apart.
#pragma once

#include <glib.h>

// Renames those PlayerSpecs that share a name: by the settings in which they differ, as in
// "Stockfish (Skill Level=5)", else by a number.
void match_names_make_distinct(GPtrArray *players);
