#include "report/named_table.h"

#include "base/csv_reader.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MAX_ROWS_ABOVE_HEADER = 50 };

struct TableRow {
    const char *path;
    const TableLayout *layout;
    TableRowFunc on_row; // NULL to stop at the header
    void *data;
    const CsvRow *cells;
    int places[TABLE_MAX_COLUMNS];
    guint width; // of the header; 0 until it is found
    guint rows_above;
};

static int find_column(const CsvRow *row, const char *titles) {
    g_auto(GStrv) names = g_strsplit(titles, "|", -1);
    int place = -1;
    for (char **name = names; *name && place < 0; name++)
        place = csv_row_find(row, *name);
    return place;
}

static bool take_header(TableRow *table, const CsvRow *row) {
    for (guint column = 0; column < table->layout->required; column++)
        if (find_column(row, table->layout->titles[column]) < 0)
            return false;
    for (guint column = 0; table->layout->titles[column]; column++)
        table->places[column] = find_column(row, table->layout->titles[column]);
    table->width = row->count;
    return true;
}

static int first_title_length(const char *titles) {
    return (int)strcspn(titles, "|");
}

static bool refuse_headless(const TableRow *table, GError **error) {
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (guint column = 0; column < table->layout->required; column++) {
        const char *titles = table->layout->titles[column];
        g_string_append_printf(wanted, "%s%.*s", column ? "," : "", first_title_length(titles),
                               titles);
    }
    return refuse(error, ERROR_INPUT, "%s needs a header row with the columns %s", table->path,
                  wanted->str);
}

static bool check_cells(const TableRow *table, GError **error) {
    for (guint i = table->width; i < table->cells->count; i++)
        if (*table->cells->cells[i])
            return refuse(error, ERROR_INPUT,
                          "more cells than the header has; quote those with a separator");
    for (guint column = 0; column < table->layout->required; column++) {
        const char *titles = table->layout->titles[column];
        if (!*csv_row_cell(table->cells, table->places[column]))
            return refuse(error, ERROR_INPUT, "the %.*s cell is empty; fill it or remove the row",
                          first_title_length(titles), titles);
    }
    return true;
}

static bool take_row(const CsvRow *row, void *data, GError **error) {
    TableRow *table = data;
    // Files that were joined repeat the header.
    if (take_header(table, row))
        return table->on_row || refuse(error, ERROR_INTERRUPTED, "the header is found");
    if (!table->width)
        return ++table->rows_above < MAX_ROWS_ABOVE_HEADER || refuse_headless(table, error);
    table->cells = row;
    if (check_cells(table, error) && table->on_row(table, table->data, error))
        return true;
    g_prefix_error(error, "%s:%u: ", table->path, row->line);
    return false;
}

bool table_read(const char *path, const TableLayout *layout, TableRowFunc on_row, void *data,
                GError **error) {
    TableRow table = {path, layout, on_row, data};
    return csv_read_file(path, take_row, &table, error) &&
           (table.width || refuse_headless(&table, error));
}

bool table_detect(const char *path, const TableLayout *layout) {
    TableRow table = {path, layout};
    g_autoptr(GError) stopped = NULL;
    csv_read_file(path, take_row, &table, &stopped);
    return table.width > 0;
}

char *table_text(const TableRow *row, guint column) {
    const char *cell = csv_row_cell(row->cells, row->places[column]);
    // Without the apostrophe that keeps a spreadsheet from running it.
    return text_line(cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1])));
}

bool table_number(const TableRow *row, guint column, double least, double most, double *number,
                  GError **error) {
    const char *cell = csv_row_cell(row->cells, row->places[column]);
    if (!*cell)
        return true;
    g_autofree char *pointed = g_strdelimit(g_strdup(cell), ",", '.');
    g_autofree char *shown = text_excerpt(cell, 40);
    const char *titles = row->layout->titles[column];
    if (g_regex_match_simple("^[-+]?[1-9][0-9]?\\.[0-9]{3}$", pointed, 0, 0))
        return refuse(error, ERROR_INPUT,
                      "'%s' may be thousands or a fraction; write %.*s without a thousands "
                      "separator, and with at most two decimals",
                      shown, first_title_length(titles), titles);
    char *end;
    *number = g_ascii_strtod(pointed, &end);
    return (!*end && *number >= least && *number <= most) ||
           refuse(error, ERROR_INPUT, "%.*s must be a plain number from %.0f to %.0f, not '%s'",
                  first_title_length(titles), titles, least, most, shown);
}
