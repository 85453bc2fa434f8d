// The job that stores an engine's best lines for each position of a suite.
#pragma once

#include "author/analyze/record.h"
#include "job/job.h"
#include "suite/suite.h"

// For a value table: a line for every legal move.
enum { MULTIPV_ALL = -1 };

// `players` holds the engine's PlayerSpec alone.
JobResult *analyze_run(const Suite *suite, GPtrArray *players, int multipv,
                       const JobOptions *options, GError **error);
// A suite of the one position that `fen` starts with.
Suite *analyze_suite_of(const char *fen, GError **error);

// What its run file holds.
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
