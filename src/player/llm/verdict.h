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
    FAULT_PASSING,  // worth another try
    FAULT_SKIPPED,  // this position's failure
    FAULT_REJECTED, // the same, but fatal while the server has accepted no request
    FAULT_DENIED,   // fatal: key, model, address or quota
} Verdict;

// `name` is a finish reason, stop reason or status. One that is not listed is FAULT_PASSING.
Verdict verdict_of_end(const char *name);
// Whether `name` is listed, as a failure.
bool verdict_is_failed_end(const char *name);
// `wording` is all that the server said. An error inside a stream has the status 200.
Verdict verdict_of_error(int status, const char *wording);
