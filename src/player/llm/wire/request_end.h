// What each way for a request to end means: the one table of the providers' ends and errors.
#pragma once

#include "base/fields.h"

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

// A server's error stays inside this folder, as a GError whose code is a RequestEnd.
#define SERVER_ERROR g_quark_from_static_string("sts-rating-server-error")

// The provider's error object within a reply or event of any wire format, or NULL. Borrowed.
json_t *server_error_find(json_t *document);
// Sets `error` from an HTTP status and the body. `document` is that body parsed, or NULL.
void server_error_set(GError **error, int status, json_t *document, const char *body);
// The seconds that an error's text asks to wait, or 0.
double server_error_delay(const char *text);
