// Writes a position in the line layout of the published STS files.
#pragma once

#include "suite/suite.h"

#include <stdio.h>

// Writes four FEN fields, then bm (the table's first move), id, c0, c7, c8, c9 and Ae (unless
// `engine` is NULL), then any clocks and other operations of `item`. Its table must not be empty.
void epd_write_item(FILE *stream, const SuiteItem *item, const char *engine);
