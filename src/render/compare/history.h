// The renderers of a history of builds.
#pragma once

#include "compare/history.h"

#include <stdio.h>

void history_print_text(FILE *stream, const History *history);
json_t *history_to_json(const History *history);
// An OutputWriter.
bool history_write_markdown(FILE *stream, const void *history, GError **error);
