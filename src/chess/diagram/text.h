// A position as a text diagram, for people and for prompts.
#pragma once

#include "chess/position.h"

// Eight ranks of FEN letters and dots with their coordinates, `bottom`'s side nearest, without a
// final line feed. Newly allocated.
char *diagram_text(const Position *position, Color bottom);
// What it shows on a square: the piece's letter as in FEN, or a dot.
char diagram_letter(const Position *position, int square);
