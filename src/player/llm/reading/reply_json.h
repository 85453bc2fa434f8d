// A reply that the user's own program got and wrote down, as a JSON object with "reply".
#pragma once

#include "player/llm/wire/wire.h"

// What the line says went wrong with its request, newly allocated; or NULL.
char *reply_json_failure(const json_t *line);
// Fails unless the line holds a result of the model's own. Where it does not say how the reply
// ended, `is_doubtful` tells from the text whether only a labelled answer counts.
Reply *reply_json_read(const json_t *line, bool (*is_doubtful)(const char *), GError **error);
