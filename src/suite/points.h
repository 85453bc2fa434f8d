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
// The points of a move with this score in a value table.
int points_value_of(int score);
// A value table, from a line for each legal move. The caller frees its entries.
PointTable points_as_values(const Line *lines, guint count);
// The replies of a value table, in its order: coordinates, or "-" for none. Newly allocated.
char *points_replies_text(const PointTable *table);
// Makes the item's table a value table with those replies. Fails unless it is fit to be one.
bool points_read_replies(SuiteItem *item, const char *replies, GError **error);
// The top points for new tables of `suite`: its own, or 100 if it has none or is NULL.
int points_scale_of(const Suite *suite);
