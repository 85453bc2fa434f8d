// Tells apart the builds of one engine, which mostly give the same name.
#pragma once

#include "rating/summary.h"

// `summaries` holds the Summaries of one report. Each that shares its name and label with another
// gets a path for its `build`: the engine's if those all differ, else the run file's.
void builds_tell_apart(Summary *const *summaries, guint count);
