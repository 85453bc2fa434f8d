// The renderers of what `mine` found.
#pragma once

#include "author/mine/mine.h"

#include <stdio.h>

void mine_print_text(FILE *stream, const Mined *mined);
json_t *mine_to_json(const Mined *mined);
// OutputWriters of a Mined: the suite as EPD, and its evaluations as CSV.
bool mine_write_suite(FILE *stream, const void *mined, GError **error);
bool mine_write_evaluations(FILE *stream, const void *mined, GError **error);
