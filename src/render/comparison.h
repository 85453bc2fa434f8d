// The renderers of a comparison.
#pragma once

#include "rating/comparison.h"

#include <stdio.h>

void comparison_print_text(FILE *stream, const Comparison *comparison);
json_t *comparison_to_json(const Comparison *comparison);
// An OutputWriter of its regressions or improvements, as EPD.
bool comparison_write_changes(FILE *stream, const void *changes, GError **error);
