// Reads a CSV file with a header and a row for each player or pairing, as `calibrate` takes them.
#pragma once

#include "base/error.h"

enum { TABLE_MAX_COLUMNS = 6 };

// Titles are listed with their other names: "name|player".
typedef struct {
    const char *titles[TABLE_MAX_COLUMNS + 1]; // NULL-terminated
    guint required;                            // this many of the first must be there
} TableLayout;

typedef struct TableRow TableRow;

// Return false, with `error` set, to stop; the reader adds file and line.
typedef bool (*TableRowFunc)(const TableRow *row, void *data, GError **error);

bool table_read(const char *path, const TableLayout *layout, TableRowFunc on_row, void *data,
                GError **error);
// Whether the file has such a header among its first rows.
bool table_detect(const char *path, const TableLayout *layout);

// Printable; empty when the cell or its column is. Newly allocated.
char *table_text(const TableRow *row, guint column);
// With a decimal point or comma. An empty cell leaves `*number` as it is.
bool table_number(const TableRow *row, guint column, double least, double most, double *number,
                  GError **error);
