// Lets --resume go on with a stored match that had fewer games.
#pragma once

#include "job/job.h"
#include "match/settings.h"

// `settings` must outlive it.
Growth match_growth(const MatchSettings *settings);
// Whether `stored` is that match or its start. The book is not loaded yet, and goes by its name.
bool match_can_resume(const MatchSettings *settings, const JobOptions *options,
                      const RunHeader *stored);
