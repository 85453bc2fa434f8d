// The job's side of a Crew, and what a job needs to know about its players.
#pragma once

#include "run/job.h"

Crew *crew_new(GPtrArray *specs, GCancellable *cancel);
void crew_free(Crew *crew);
// The tokens used since the last call.
gint64 crew_take_tokens(Crew *crew);

// The players as a run header lists them.
json_t *crew_describe(const GPtrArray *specs);
bool crew_has_human(const GPtrArray *specs);
// How many crews the machine can run at full speed.
guint crew_count_for_machine(const GPtrArray *specs);
