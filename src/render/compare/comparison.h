// The renderers of a comparison.
#pragma once

#include "compare/comparison.h"

#include <stdio.h>

void comparison_print_text(FILE *stream, const Comparison *comparison);
void comparison_print_json(FILE *stream, const Comparison *comparison);
// What the page draws: that JSON, with only the largest changes of a long run.
json_t *comparison_page_json(const Comparison *comparison);
// Sets "positions", "diff_percent", "low", "high" and "verdict".
void difference_add_json(json_t *json, const Difference *difference);
// An OutputWriter.
bool comparison_write_markdown(FILE *stream, const void *comparison, GError **error);
// An OutputWriter of its regressions or improvements, as EPD.
bool comparison_write_changes(FILE *stream, const void *changes, GError **error);

#define ELO_DISSENTS "The Elo points the other way, because it counts more than the points."
