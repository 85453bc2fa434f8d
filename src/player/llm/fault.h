// Why a request got no reply, and what to do about it. These errors stay inside this folder.
#pragma once

#include "base/fields.h"

#define FAULT (fault_quark())

typedef enum {
    FAULT_PASSING,      // worth another try
    FAULT_SKIPPED,      // not worth another try, though other positions may work
    FAULT_REJECTED,     // the server will not take the request as it is
    FAULT_DENIED,       // key, model, address or quota: no request will work
    FAULT_CONTEXT_FULL, // the conversation no longer fits the model
    FAULT_FILTERED,     // a content filter stopped it
} Fault;

GQuark fault_quark(void);

// The provider's error object within a reply or event of any wire format, or NULL. Borrowed.
json_t *fault_find(json_t *document);
// Sets `error` from an HTTP status and the body. `document` is that body parsed, or NULL.
void fault_set(GError **error, int status, json_t *document, const char *body);
