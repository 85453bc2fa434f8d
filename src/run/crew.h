// The job's side of a Crew.
#pragma once

#include "run/job.h"

Crew *crew_new(GPtrArray *specs, GCancellable *cancel);
void crew_free(Crew *crew);
// The tokens used since the last call.
gint64 crew_take_tokens(Crew *crew);
