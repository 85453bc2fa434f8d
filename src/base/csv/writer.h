// Writes CSV rows that are safe to open in a spreadsheet.
#pragma once

#include "base/fields.h"

#include <stdio.h>

// One row of a NULL-terminated list of cells. A cell that a spreadsheet would run as a formula gets
// a leading apostrophe; numbers stay numbers.
void csv_write_row(FILE *stream, const char *const *cells);
// A row of the values of `object`, after one of its keys if `with_header`.
void csv_write_object(FILE *stream, json_t *object, bool with_header);
