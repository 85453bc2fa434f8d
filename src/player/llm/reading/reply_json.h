// A reply that was made elsewhere: a JSON object with "reply", or a line of a batch's results.
#pragma once

#include "player/llm/wire/wire.h"

// What the line says went wrong with its request, newly allocated; or NULL.
char *reply_json_failure(const json_t *line);
// Fails unless the line holds a result of the model's own. Where it does not say how the reply
// ended, `is_doubtful` tells from the text whether only a labelled answer counts.
Reply *reply_json_read(const json_t *line, bool (*is_doubtful)(const char *), GError **error);

// Whether `line` is from a batch's results or errors, of OpenAI or Anthropic.
bool batch_is_result(const json_t *line);
// The reply in such a line, and its format. NULL, with the provider's cause, when it has none.
Reply *batch_read_result(json_t *line, const Wire **wire, GError **error);
