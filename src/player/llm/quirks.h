// Models differ in what a request may hold, and a rejected request is free. So a request is changed
// to meet the server's complaint, where that keeps what the user asked for.
#pragma once

#include "player/llm/wire/wire.h"

// What a run has found out about its model. Atomic, since all threads share it.
typedef struct {
    gint has_replied;
    guint quirks;     // as in Ask
    gint most_tokens; // in a reply; 0 while unknown
} KnownQuirks;

// Fits `ask` to what is known.
void quirks_apply(KnownQuirks *learnt, Ask *ask);
// Notes that `ask` got `reply`.
void quirks_learn(KnownQuirks *learnt, const Ask *ask, const Reply *reply);

// Changes `ask`, whose text had `bytes`, if that may meet `complaint`, an error of the SERVER_ERROR
// domain.
void quirks_adapt(KnownQuirks *learnt, Ask *ask, gsize bytes, const GError *complaint);
