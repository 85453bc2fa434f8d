// The renderers of what `check` found in a suite.
#pragma once

#include "author/check.h"
#include "base/fields.h"

#include <stdio.h>

void check_print_text(FILE *stream, const Check *check);
json_t *check_to_json(const Check *check);
