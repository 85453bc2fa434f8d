// Turns an engine's evaluations of a position into a point table.
#pragma once

#include "chess/answer.h"
#include "suite/suite.h"

typedef enum {
    ROUNDING_NEAREST, // halves to even: the documented rule
    ROUNDING_DOWN,    // what the published files seem to do
} Rounding;

// Spreads the scores of `count` lines (at least one, best first, no first move twice) linearly from
// 1 to `max_points`. The caller frees the table's entries.
PointTable points_from_lines(const Line *lines, guint count, int max_points, Rounding rounding);
// The top points for new tables of `suite`: its own, or 100 if it has none or is NULL.
int points_scale_of(const Suite *suite);
