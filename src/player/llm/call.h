// One request to a model, repeated with backoff while the server or the network fails.
#pragma once

#include "os/http.h"
#include "player/llm/model.h"

// A reply with its usage and time. A full context and a content filter are endings, not errors.
// Fails with ERROR_TRANSIENT, ERROR_FATAL or ERROR_INTERRUPTED, or with ERROR_INPUT when the server
// rejects this request and might take a different one.
Reply *model_call(const Model *model, HttpClient *client, const Ask *ask, GCancellable *cancel,
                  GError **error);
