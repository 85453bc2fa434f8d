// The job that stores an engine's best lines for each position of a suite.
#pragma once

#include "job/job.h"
#include "suite/suite.h"

// `players` holds the engine's PlayerSpec alone.
JobResult *analyze_run(const Suite *suite, GPtrArray *players, int multipv,
                       const JobOptions *options, GError **error);
// A suite of the one position that `fen` starts with.
Suite *analyze_suite_of(const char *fen, GError **error);
