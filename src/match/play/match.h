// The job that plays a match.
#pragma once

#include "job/job.h"
#include "match/settings.h"

JobResult *match_run(MatchSettings *settings, const JobOptions *options, GError **error);
