// What an EPD line says that moves earn: its bm and am, and its point table in c8 with c9 or c7, or
// in c0.
#pragma once

#include "suite/collector.h"
#include "suite/epd/operations.h"

// Fills the table of `item`, which has its line and position. False, with an error among the
// findings, when the line cannot be used. Uses up those operands.
bool epd_solution_read(const Reading *reading, EpdOperations *operations, SuiteItem *item);
