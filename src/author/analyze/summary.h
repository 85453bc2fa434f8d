// What a run file of `analyze` holds.
#pragma once

#include "author/analyze/record.h"

typedef struct {
    char *path, *engine;
    GPtrArray *positions; // Analysis, in the suite's order, with printable ids
    guint expected;
    guint faults;            // positions on which the engine gave no line
    int shallowest, deepest; // of the others' best lines
} AnalysisSummary;

AnalysisSummary *analysis_summary_load(const char *path, GError **error);
void analysis_summary_free(AnalysisSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnalysisSummary, analysis_summary_free)
