// Lets --resume go on with a stored match that had fewer games, or other --elo.
#pragma once

#include "job/job.h"
#include "match/settings.h"

// `settings` must outlive it.
Growth match_growth(const MatchSettings *settings);
// Whether `stored` is that match or its start. The book is not loaded yet, and goes by its name.
bool match_can_resume(const MatchSettings *settings, const JobOptions *options,
                      const RunHeader *stored);
// Stores the anchors of `wanted`. A file of another match is left for job_run to refuse.
bool match_update_anchors(const char *path, const RunHeader *wanted, const Growth *growth,
                          GError **error);
