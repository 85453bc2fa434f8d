// The batch files of OpenAI and Anthropic: requests to upload, and the results that come back.
#pragma once

#include "player/llm/wire/wire.h"

// How a file holds its requests, each of which is on a line of its own.
typedef struct {
    const char *opening, *separator, *closing;
    const char *provider; // who sets the two limits; NULL when there are none
    guint max_requests, max_megabytes;
} RequestFile;

// Anthropic's for Messages, and else OpenAI's.
const RequestFile *batch_file_of(const Wire *wire);
// The custom_id for a request's id, since Anthropic takes only [A-Za-z0-9_-]{1,64}. Newly
// allocated.
char *batch_id(const char *id);
// Takes over `body`, and returns a new reference.
json_t *batch_request(const Wire *wire, const char *id, json_t *body);

// Whether `line` is from either provider's file of results or errors.
bool batch_is_result(const json_t *line);
// The reply in such a line, and its format. NULL, with the provider's cause, when it has none.
Reply *batch_read_result(json_t *line, const Wire **wire, GError **error);
