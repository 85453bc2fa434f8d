// Tells apart the builds of one engine, which mostly give the same name.
#pragma once

#include "rating/summary/summary.h"

// `summaries` holds the Summaries of one report. Each that shares its name and label with another
// gets in its `build` what sets its player apart or, failing that, its run file.
void namesakes_tell_apart(Summary *const *summaries, guint count);
