// One request to a model, repeated with backoff while the server or the network fails, and at once
// after a change that meets its complaint.
#pragma once

#include "os/http.h"
#include "player/class.h"
#include "player/llm/model.h"

// A reply with its usage and time. A full context is an ending, not an error. Fails with
// ERROR_TRANSIENT, ERROR_FATAL or ERROR_INTERRUPTED, or with ERROR_INPUT when the server rejects
// this request and might take a different one. The tokens of every try, failed or not, are added to
// `billed` and to the request's meter.
Reply *model_call(const Model *model, HttpClient *client, const Ask *ask, const Request *request,
                  Effort *billed, GError **error);
