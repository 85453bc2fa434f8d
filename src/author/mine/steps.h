// Mining is a series of jobs, each decided by the records of those before it. This runs them in a
// work folder, with one run file for each step and shard, and gathers their records.
#pragma once

#include "job/job.h"

typedef struct {
    JobOptions options; // `path` is the work folder
    guint count;        // steps begun
    const char *status; // borrowed: for the progress line of the next step
    JobResult *stopped; // owned, or NULL: the job that left a step incomplete
} Steps;

// Runs `job`, which needs no `take`, and gives its records in task order. Gives NULL
// with `error` set, or with `steps->stopped` set when the job halted or other shards must catch up.
GPtrArray *steps_run(Steps *steps, const Job *job, GError **error);
