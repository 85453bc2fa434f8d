#include "base/table.h"

#include "base/csv_reader.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

struct TableRow {
    const char *name;
    const TableLayout *layout;
    TableRowFunc on_row; // NULL to stop at the header
    void *data;
    const CsvRow *cells;
    int places[TABLE_MAX_COLUMNS];
    guint width; // of the header; 0 until it is found
    guint rows_above;
    bool follows_header;
};

static bool take_header(TableRow *table, const CsvRow *row) {
    const TableLayout *layout = table->layout;
    for (guint column = 0; layout->titles[column]; column++)
        if (layout->required >> column & 1 && csv_row_find(row, layout->titles[column]) < 0)
            return false;
    for (guint column = 0; layout->titles[column]; column++)
        table->places[column] = csv_row_find(row, layout->titles[column]);
    table->width = row->count;
    table->follows_header = true;
    return true;
}

static char *title_of(const TableRow *table, guint column) {
    const char *titles = table->layout->titles[column];
    return g_strndup(titles, strcspn(titles, "|"));
}

static bool refuse_headless(const TableRow *table, GError **error) {
    const TableLayout *layout = table->layout;
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (guint column = 0; layout->titles[column]; column++) {
        g_autofree char *title = title_of(table, column);
        if (layout->required >> column & 1)
            g_string_append_printf(wanted, "%s%s", wanted->len ? "," : "", title);
    }
    return refuse(error, ERROR_INPUT,
                  "%s is not %s%sa CSV file with a header row of the columns %s", table->name,
                  layout->other_kind ? layout->other_kind : "", layout->other_kind ? ", nor " : "",
                  wanted->str);
}

static bool check_cells(const TableRow *table, GError **error) {
    for (guint i = table->width; i < table->cells->count; i++)
        if (*table->cells->cells[i])
            return refuse(error, ERROR_INPUT,
                          "more cells than the header has; quote those with a separator");
    guint needed = table->layout->required & ~table->layout->may_be_empty;
    for (guint column = 0; needed >> column; column++) {
        if (needed >> column & 1 && !*table_cell(table, column)) {
            g_autofree char *title = title_of(table, column);
            return refuse(error, ERROR_INPUT, "the %s cell is empty; fill it or remove the row",
                          title);
        }
    }
    return true;
}

static bool take_row(const CsvRow *row, void *data, GError **error) {
    TableRow *table = data;
    if (take_header(table, row))
        return table->on_row || refuse(error, ERROR_INTERRUPTED, "the header is found");
    if (!table->width)
        return ++table->rows_above <= CSV_MAX_TITLE_ROWS || refuse_headless(table, error);
    if (csv_row_is_comment(row))
        return true;
    table->cells = row;
    bool is_taken = check_cells(table, error) && table->on_row(table, table->data, error);
    table->follows_header = false;
    if (!is_taken)
        g_prefix_error(error, "%s:%u: ", table->name, row->line);
    return is_taken;
}

bool table_read_text(TextFile *file, const TableLayout *layout, TableRowFunc on_row, void *data,
                     GError **error) {
    TableRow table = {file->name, layout, on_row, data};
    return csv_read_text(file, take_row, &table, error) &&
           (table.width || refuse_headless(&table, error));
}

bool table_read(const char *path, const TableLayout *layout, TableRowFunc on_row, void *data,
                GError **error) {
    g_autoptr(TextFile) file = text_file_open(path, error);
    return file && table_read_text(file, layout, on_row, data, error);
}

bool table_detect(const char *path, const TableLayout *layout) {
    g_autoptr(GError) stopped = NULL;
    table_read(path, layout, NULL, NULL, &stopped);
    return error_is(stopped, ERROR_INTERRUPTED);
}

bool table_follows_header(const TableRow *row) {
    return row->follows_header;
}

const char *table_cell(const TableRow *row, guint column) {
    return csv_row_cell(row->cells, row->places[column]);
}

char *table_text(const TableRow *row, guint column) {
    const char *cell = table_cell(row, column);
    // Without the apostrophe that keeps a spreadsheet from running it.
    return text_line(cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1])));
}

bool table_refuse_cell(const TableRow *row, guint column, const char *wanted, GError **error) {
    g_autofree char *title = title_of(row, column);
    g_autofree char *shown = text_excerpt(table_cell(row, column), 40);
    return refuse(error, ERROR_INPUT, "%s must be %s, not '%s'", title, wanted, shown);
}

double table_value(const TableRow *row, guint column) {
    g_autoptr(GString) plain = g_string_new(table_cell(row, column));
    g_string_replace(plain, "−", "-", 1);
    char *end;
    double number = g_ascii_strtod(g_strdelimit(plain->str, ",", '.'), &end);
    return end > plain->str && !*end && isfinite(number) ? number : NAN;
}

static bool read_number(const TableRow *row, guint column, double least, double most, bool is_whole,
                        double *number, GError **error) {
    const char *cell = table_cell(row, column);
    if (!*cell)
        return true;
    *number = table_value(row, column);
    if (strlen(cell + strcspn(cell, ".,")) == strlen(",000") && fabs(*number) >= 1 &&
        fabs(*number) < 100)
        return table_refuse_cell(
            row, column, "without a thousands separator, and with at most two decimals", error);
    if (*number >= least && *number <= most && (!is_whole || *number == floor(*number)))
        return true;
    g_autofree char *wanted = g_strdup_printf("a plain %snumber from %.0f to %.0f",
                                              is_whole ? "whole " : "", least, most);
    return table_refuse_cell(row, column, wanted, error);
}

bool table_number(const TableRow *row, guint column, double least, double most, double *number,
                  GError **error) {
    return read_number(row, column, least, most, false, number, error);
}

bool table_whole(const TableRow *row, guint column, int least, int most, int *number,
                 GError **error) {
    double read = *number;
    if (!read_number(row, column, least, most, true, &read, error))
        return false;
    *number = (int)read;
    return true;
}
