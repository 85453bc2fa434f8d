// Reads a CSV file whose columns are found by a header. A title above the header and # comments are
// passed over, and the header may come again, as in files that were joined.
#pragma once

#include "base/text_file.h"

enum { TABLE_MAX_COLUMNS = 16 };

typedef struct {
    const char *const *titles; // NULL-terminated, each with its other names: "name|player"
    guint required;            // a bit for each column that a header must have
    guint may_be_empty;        // a bit for each of those whose cell may be empty
    const char *other_kind;    // what else the file could have been, for the error; or NULL
} TableLayout;

typedef struct TableRow TableRow;

// Return false, with `error` set, to stop; the reader adds file and line.
typedef bool (*TableRowFunc)(const TableRow *row, void *data, GError **error);

bool table_read_text(TextFile *file, const TableLayout *layout, TableRowFunc on_row, void *data,
                     GError **error);
bool table_read(const char *path, const TableLayout *layout, TableRowFunc on_row, void *data,
                GError **error);
// Whether the file has such a header among its first rows.
bool table_detect(const char *path, const TableLayout *layout);

bool table_follows_header(const TableRow *row);
// As it stands; empty when the cell or its column is.
const char *table_cell(const TableRow *row, guint column);
// The same, made printable. Newly allocated.
char *table_text(const TableRow *row, guint column);
// Fails, saying that the cell must be `wanted`.
bool table_refuse_cell(const TableRow *row, guint column, const char *wanted, GError **error);

// With a decimal point or comma, and a spreadsheet's minus sign. NaN when the cell is no number.
double table_value(const TableRow *row, guint column);
// These refuse "1,000", which may be one or a thousand. An empty cell leaves `*number` as it is.
bool table_number(const TableRow *row, guint column, double least, double most, double *number,
                  GError **error);
bool table_whole(const TableRow *row, guint column, int least, int most, int *number,
                 GError **error);
