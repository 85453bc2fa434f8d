// Writes a position in the line layout of the published STS files.
#pragma once

#include "suite/suite.h"

#include <stdio.h>

// Writes four FEN fields, then bm (the first top move), id, c0, c7, c8, c9 and Ae (unless `engine`
// is NULL), then any clocks, dm, Replies, History and other operations of `item`. A
// position that is only solved or not gets its bm or am moves instead of a table; a puzzle's line
// becomes pv.
void epd_write_item(FILE *stream, const SuiteItem *item, const char *engine);
// The same without the line's end.
void epd_write_operations(FILE *stream, const SuiteItem *item, const char *engine);

// The opcode that ends each line of a listing, which an output may replace, unlike a suite.
#define EPD_LISTED "Listed"

// As epd_write_item, for a listing such as "regressions".
void epd_write_listed(FILE *stream, const SuiteItem *item, const char *listing);
