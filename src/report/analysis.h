// A run of kind "analyze", as text and as JSON.
#pragma once

#include "base/error.h"
#include "chess/answer.h"

#include <stdio.h>

typedef struct {
    char *id;
    guint number; // in the whole suite, from 1
    Position position;
    Answer *answer;
} AnalyzedPosition;

typedef struct {
    char *engine;
    guint expected;
    GArray *positions; // AnalyzedPosition, in the suite's order
} AnalysisReport;

AnalysisReport *analysis_report_load(const char *path, GError **error);
void analysis_report_free(AnalysisReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnalysisReport, analysis_report_free)

guint analyzed_position_lines(const AnalyzedPosition *position);

// Totals, and the lines themselves when there are only a few positions.
void analysis_report_print(FILE *stream, const AnalysisReport *report);
json_t *analysis_report_to_json(const AnalysisReport *report);
