// Analysis in the CSV layout of the original analyze.py: epd, move, eval, depth, pv, engine.
#pragma once

#include "author/analyze/summary.h"

#include <stdio.h>

void analysis_csv_header(FILE *stream);
// One row for each of the answer's lines. A file may hold the rows of many positions.
void analysis_csv_rows(FILE *stream, const Position *position, const Answer *answer,
                       const char *engine);
// A file for each position, with a name that ends in `user`.
bool analysis_csv_write_folder(const char *folder, const char *user, const AnalysisSummary *summary,
                               GError **error);
