// Writes a position in the line layout of the published STS files.
#pragma once

#include "suite/suite.h"

#include <stdio.h>

// Writes four FEN fields, then bm (the first top move), id, c0, c7, c8, c9 and Ae (unless `engine`
// is NULL), then any clocks, dm and other operations of `item`. A
// position that is only solved or not gets its bm or am moves instead of a table; a puzzle's line
// becomes pv.
void epd_write_item(FILE *stream, const SuiteItem *item, const char *engine);
