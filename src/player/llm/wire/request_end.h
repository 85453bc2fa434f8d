// What each way for a request to end means: the one table of the providers' ends and errors.
#pragma once

#include <stdbool.h>

typedef enum {
    // The model's own result, which is scored.
    END_NORMAL,
    END_CUT_OFF,
    END_REFUSED,
    END_CONTEXT_FULL,
    // The rest are never scored.
    SERVER_PASSING,  // worth another try
    SERVER_SKIPPED,  // this position's failure
    SERVER_REJECTED, // the same, but fatal while the server has accepted no request
    SERVER_DENIED,   // fatal: key, model, address or quota
} RequestEnd;

// `name` is a finish reason, stop reason or status. One that is not listed is SERVER_PASSING.
RequestEnd request_end_named(const char *name);
// The same, but one that is not listed is END_NORMAL.
RequestEnd request_end_listed(const char *name);
// `wording` is all that the server said. An error inside a stream has the status 200.
RequestEnd request_end_of_error(int status, const char *wording);
