// The renderers of a run of `analyze`.
#pragma once

#include "author/analyze/analyze.h"

#include <stdio.h>

// Totals, and the lines themselves when there are only a few positions.
void analysis_print_text(FILE *stream, const AnalysisSummary *summary);
json_t *analysis_to_json(const AnalysisSummary *summary);

// In the CSV layout of the original analyze.py: epd, move, eval, depth, pv, engine.
void analysis_csv_header(FILE *stream);
// One row for each of the answer's lines. A file may hold the rows of many positions.
void analysis_csv_rows(FILE *stream, const Position *position, const Answer *answer,
                       const char *engine);
// A file for each position, with a name that ends in `user`.
bool analysis_csv_write_folder(const char *folder, const char *user, const AnalysisSummary *summary,
                               GError **error);
