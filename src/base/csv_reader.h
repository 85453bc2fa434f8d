// Streams the rows of a CSV file as people save it: separated by commas, semicolons or tabs, with
// any line ends, a byte-order mark, empty rows and spaces around cells.
#pragma once

#include "base/text_file.h"

enum { CSV_MAX_ROW_BYTES = 4 << 20, CSV_MAX_TITLE_ROWS = 50 };

typedef struct {
    const char *const *cells; // borrowed until the callback returns
    guint count;
    guint line; // where the row starts, from 1
} CsvRow;

// Return false, with `error` set, to stop.
typedef bool (*CsvRowFunc)(const CsvRow *row, void *data, GError **error);

// Calls `on_row` for each row that has any text, the header and any title above it included.
bool csv_read_text(TextFile *file, CsvRowFunc on_row, void *data, GError **error);

// The index of the cell that equals the first possible of `titles` ("name|player"), ignoring case,
// spaces, '_' and '-'; else -1.
int csv_row_find(const CsvRow *row, const char *titles);
bool csv_row_is_comment(const CsvRow *row);
// The cell at `index`, or "" when the row has none there.
const char *csv_row_cell(const CsvRow *row, int index);
