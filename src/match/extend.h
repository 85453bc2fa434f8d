// Lets --resume go on with a stored match that had fewer games, or other --elo.
#pragma once

#include "job/job.h"
#include "match/settings.h"

// Brings the run file up to `settings`, for which `wanted` is the header. A file that is no such
// match is left for job_run to resume or refuse.
bool match_extend(const MatchSettings *settings, const RunHeader *wanted, const JobOptions *options,
                  GError **error);
