// The job that gives each position to two players in turn. Its records are those of run/rate.h.
#pragma once

#include "run/job.h"
#include "suite/suite.h"

typedef struct {
    Suite *suite;       // put in random order for an early stop
    GPtrArray *players; // two PlayerSpec
    guint64 seed;
    const char *near; // as for rate_tasks_new
    bool early_stop;  // end once the sequential test has a verdict; recorded in the plan
} Contest;

JobResult *compare_run(const Contest *contest, const JobOptions *options, GError **error);
