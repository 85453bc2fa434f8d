// How `compare` and `report` put out a comparison.
#pragma once

#include "cli/command.h"
#include "run/job.h"

// The options that apply to any stored comparison.
#define COMPARISON_OPTIONS "json file maxpoint skip-bad html calibration"

// Compares two runs of `rate` or, when `second_path` is NULL, the players of one run of `compare`.
// Prints the report, writes the files that were asked for and gives the exit status. `just_run` is
// the job that made the run file, or NULL for a stored one.
Status comparison_output(const Arguments *arguments, const char *path, const char *second_path,
                         const JobResult *just_run, GError **error);
