// Streams the rows of a CSV file as people save it: separated by commas, semicolons or tabs, with
// any line ends, a byte-order mark, empty rows and spaces around cells.
#pragma once

#include "base/text_file.h"

enum { CSV_MAX_TITLE_ROWS = 50 };

typedef struct {
    const char *const *cells; // borrowed until the callback returns
    guint count;
    guint line; // where the row starts, from 1
} CsvCells;

// Return false, with `error` set, to stop.
typedef bool (*CsvCellsFunc)(const CsvCells *row, void *data, GError **error);

// Calls `on_row` for each row that has any text, the header and any title above it included.
bool csv_read_cells(TextFile *file, CsvCellsFunc on_row, void *data, GError **error);

// The index of the cell that equals the first possible of `titles` ("name|player"), ignoring case,
// spaces, '_' and '-'; else -1.
int csv_cells_find(const CsvCells *row, const char *titles);
bool csv_cells_is_comment(const CsvCells *row);
// The cell at `index`, or "" when the row has none there.
const char *csv_cells_at(const CsvCells *row, int index);

// Empty, or the dash or "n/a" that rating programs and spreadsheets write for no number.
bool csv_number_is_absent(const char *cell);
// The value if a '.' or ',' is the decimal sign; else NaN.
double csv_number_decimal(const char *cell);
// The value if the digits stand in groups of three, as in "1,234.5" or "1 234"; else NaN.
double csv_number_grouped(const char *cell);
