// The renderers of a run of `analyze`.
#pragma once

#include "author/analyze/summary.h"

#include <stdio.h>

// Totals, and the lines themselves when there are only a few positions.
void analysis_print_text(FILE *stream, const AnalysisSummary *summary);
json_t *analysis_to_json(const AnalysisSummary *summary);
