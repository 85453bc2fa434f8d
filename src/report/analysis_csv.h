// Analysis in the CSV layout of the original analyze.py: epd, move, eval, depth, pv, engine.
#pragma once

#include "chess/answer.h"

#include <stdio.h>

void analysis_csv_header(FILE *stream);
// One row a line, in the order given. A file may hold the rows of many positions.
void analysis_csv_rows(FILE *stream, const Position *position, const Line *lines, guint count,
                       const char *engine);
