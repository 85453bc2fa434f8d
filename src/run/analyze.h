// The job that stores an engine's best lines for each position of a suite.
//
// Its kind is "analyze", and a record is {"task", "id", "fen", "answer"}: see store/answer_json.h.
#pragma once

#include "run/job.h"
#include "suite/suite.h"

// `*faults` gets the number of positions on which the engine gave no line.
JobResult *analyze_run(const Suite *suite, PlayerSpec *engine, int multipv,
                       const JobOptions *options, guint *faults, GError **error);
