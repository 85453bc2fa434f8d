// The exit status of a run, with what the user must know of it on stderr. `job` is the one that has
// just ended, or NULL for a stored run.
#pragma once

#include "cli/command.h"
#include "compare/comparison.h"

// Says why a run is incomplete and how to go on.
Status status_of_job(const JobResult *job, bool had_faults);

// These also judge --fail-under and --fail-on-regression.
Status status_of_rating(const Arguments *arguments, const Summary *summary, const JobResult *job);
Status status_of_comparison(const Arguments *arguments, const Comparison *comparison,
                            const JobResult *job);
