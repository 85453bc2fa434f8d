// Reads puzzle CSV files, row by row: Lichess's (a line of moves) and Epoch AI's (one target move).
#pragma once

#include "suite/collector.h"

enum { PUZZLE_MAX_PLIES = 256 };

// Whether the file starts like a table rather than like EPD.
bool puzzle_file_detect(const TextFile *file);
// Unusable rows go to the findings; an error means that the file cannot be read on.
bool puzzle_read(Reading *reading, GError **error);
