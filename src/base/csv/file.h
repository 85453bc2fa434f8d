// Reads a CSV file whose columns are found by a header. A title above the header and # comments are
// passed over, and the header may come again, as in files that were joined.
#pragma once

#include "base/text_file.h"

enum { CSV_MAX_COLUMNS = 16 };

typedef struct {
    const char *const *titles; // NULL-terminated, each with its other names: "name|player"
    guint required;            // a bit for each column that a header must have
    guint may_be_empty;        // a bit for each of those whose cell may be empty
    const char *other_kind;    // what else the file could have been, for the error; or NULL
} CsvLayout;

typedef struct CsvRow CsvRow;

// Return false, with `error` set, to stop; the reader adds file and line.
typedef bool (*CsvRowFunc)(const CsvRow *row, void *data, GError **error);

bool csv_file_read_text(TextFile *file, const CsvLayout *layout, CsvRowFunc on_row, void *data,
                        GError **error);
bool csv_file_read(const char *path, const CsvLayout *layout, CsvRowFunc on_row, void *data,
                   GError **error);
// A table that is compiled into the program, as resource_text names it, and so has no faults.
void csv_resource_read(const char *path, const CsvLayout *layout, CsvRowFunc on_row, void *data);
// Whether the file has such a header among its first rows.
bool csv_file_detect(const char *path, const CsvLayout *layout);

bool csv_follows_header(const CsvRow *row);
// As it stands; empty when the cell or its column is.
const char *csv_cell(const CsvRow *row, guint column);
// The same, made printable. Newly allocated.
char *csv_text(const CsvRow *row, guint column);
// Fails, saying that the cell must be `wanted`.
bool csv_refuse_cell(const CsvRow *row, guint column, const char *wanted, GError **error);

// With a decimal point or comma, and a spreadsheet's minus sign and thousands separators. NaN when
// the cell is no number.
double csv_value(const CsvRow *row, guint column);
// These refuse "1,000" where both one and a thousand would fit. An empty cell, a dash or "n/a" in
// an optional column leaves `*number` as it is.
bool csv_number(const CsvRow *row, guint column, double least, double most, double *number,
                GError **error);
bool csv_whole(const CsvRow *row, guint column, int least, int most, int *number, GError **error);
// A margin of error in an optional column: perhaps after ±, and never in the thousands.
bool csv_margin(const CsvRow *row, guint column, double most, double *number, GError **error);

void csv_warn(const CsvRow *row, const char *message);
