// The renderers of a comparison.
#pragma once

#include "compare/comparison.h"
#include "render/common/diagnosis.h"

#include <stdio.h>

// The lines that every form opens with: the verdict, what it rests on, and the findings. Freed with
// g_strfreev.
char **comparison_headline(const Comparison *comparison);
// That of the games or the points, or "identical".
const char *comparison_verdict_word(const Comparison *comparison);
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

static inline Diagnosed comparison_diagnosed(const Comparison *comparison) {
    return (Diagnosed){&comparison->diagnosis, &comparison->sides[1]->defects,
                       comparison->sides[0]->run->plan.suite};
}
