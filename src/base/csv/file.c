#include "base/csv/file.h"

#include "base/csv/reader.h"
#include "base/pattern.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

struct CsvRow {
    TextFile *file;
    const CsvLayout *layout;
    CsvRowFunc on_row; // NULL to stop at the header
    void *data;
    const CsvCells *cells;
    int places[CSV_MAX_COLUMNS];
    guint width; // of the header; 0 until it is found
    guint rows_above;
    bool follows_header;
};

static bool take_header(CsvRow *reader, const CsvCells *row) {
    const CsvLayout *layout = reader->layout;
    for (guint column = 0; layout->titles[column]; column++)
        if (layout->required >> column & 1 && csv_cells_find(row, layout->titles[column]) < 0)
            return false;
    for (guint column = 0; layout->titles[column]; column++)
        reader->places[column] = csv_cells_find(row, layout->titles[column]);
    reader->width = row->count;
    reader->follows_header = true;
    return true;
}

static char *title_of(const CsvRow *reader, guint column) {
    const char *titles = reader->layout->titles[column];
    return g_strndup(titles, strcspn(titles, "|"));
}

static bool refuse_headless(const CsvRow *reader, GError **error) {
    const CsvLayout *layout = reader->layout;
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (guint column = 0; layout->titles[column]; column++) {
        g_autofree char *title = title_of(reader, column);
        if (layout->required >> column & 1)
            g_string_append_printf(wanted, "%s%s", wanted->len ? "," : "", title);
    }
    return refuse(error, ERROR_INPUT,
                  "%s is not %s%sa CSV file with a header row of the columns %s",
                  reader->file->name, layout->other_kind ? layout->other_kind : "",
                  layout->other_kind ? ", nor " : "", wanted->str);
}

static bool check_cells(const CsvRow *reader, GError **error) {
    for (guint i = reader->width; i < reader->cells->count; i++)
        if (*reader->cells->cells[i])
            return refuse(error, ERROR_INPUT,
                          "more cells than the header has; quote those with a separator");
    guint needed = reader->layout->required & ~reader->layout->may_be_empty;
    for (guint column = 0; needed >> column; column++) {
        if (needed >> column & 1 && !*csv_cell(reader, column)) {
            g_autofree char *title = title_of(reader, column);
            return refuse(error, ERROR_INPUT, "the %s cell is empty; fill it or remove the row",
                          title);
        }
    }
    return true;
}

static bool take_row(const CsvCells *row, void *data, GError **error) {
    CsvRow *reader = data;
    if (take_header(reader, row))
        return reader->on_row || refuse(error, ERROR_INTERRUPTED, "the header is found");
    if (!reader->width)
        return ++reader->rows_above <= CSV_MAX_TITLE_ROWS || refuse_headless(reader, error);
    if (csv_cells_is_comment(row))
        return true;
    reader->cells = row;
    bool is_taken = check_cells(reader, error) && reader->on_row(reader, reader->data, error);
    reader->follows_header = false;
    if (!is_taken)
        g_prefix_error(error, "%s:%u: ", reader->file->name, row->line);
    return is_taken;
}

bool csv_file_read_text(TextFile *file, const CsvLayout *layout, CsvRowFunc on_row, void *data,
                        GError **error) {
    CsvRow reader = {file, layout, on_row, data};
    return csv_read_cells(file, take_row, &reader, error) &&
           (reader.width || refuse_headless(&reader, error));
}

bool csv_file_read(const char *path, const CsvLayout *layout, CsvRowFunc on_row, void *data,
                   GError **error) {
    g_autoptr(TextFile) file = text_file_open(path, error);
    return file && csv_file_read_text(file, layout, on_row, data, error);
}

void csv_resource_read(const char *path, const CsvLayout *layout, CsvRowFunc on_row, void *data) {
    g_autoptr(TextFile) file = text_file_of_resource(path, path);
    if (!csv_file_read_text(file, layout, on_row, data, NULL))
        g_assert_not_reached();
}

bool csv_file_detect(const char *path, const CsvLayout *layout) {
    g_autoptr(GError) stopped = NULL;
    csv_file_read(path, layout, NULL, NULL, &stopped);
    return error_is(stopped, ERROR_INTERRUPTED);
}

bool csv_follows_header(const CsvRow *row) {
    return row->follows_header;
}

const char *csv_cell(const CsvRow *row, guint column) {
    return csv_cells_at(row->cells, row->places[column]);
}

char *csv_text(const CsvRow *row, guint column) {
    g_autofree char *converted = text_from_latin1(csv_cell(row, column));
    const char *cell = converted ? converted : csv_cell(row, column);
    // Without the apostrophe that keeps a spreadsheet from running it.
    return text_line(cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1])));
}

bool csv_refuse_cell(const CsvRow *row, guint column, const char *wanted, GError **error) {
    g_autofree char *title = title_of(row, column);
    g_autofree char *shown = text_excerpt(csv_cell(row, column), 40);
    return refuse(error, ERROR_INPUT, "%s must be %s, not '%s'", title, wanted, shown);
}

void csv_warn(const CsvRow *row, const char *message) {
    text_file_warn(row->file, row->cells->line, "%s", message);
}

double csv_value(const CsvRow *row, guint column) {
    double number = csv_number_decimal(csv_cell(row, column));
    return isnan(number) ? csv_number_grouped(csv_cell(row, column)) : number;
}

typedef struct {
    double least, most;
    bool is_whole;
} Range;

static bool fits(double number, Range range) {
    return number >= range.least && number <= range.most &&
           (!range.is_whole || number == floor(number));
}

static bool refuse_number(const CsvRow *row, guint column, Range range, GError **error) {
    g_autofree char *wanted =
        g_strdup_printf("a plain %snumber from %.0f to %.0f", range.is_whole ? "whole " : "",
                        range.least, range.most);
    return csv_refuse_cell(row, column, wanted, error);
}

static bool read_number(const CsvRow *row, guint column, Range range, double *number,
                        GError **error) {
    const char *cell = csv_cell(row, column);
    if (csv_number_is_absent(cell) && !(row->layout->required >> column & 1))
        return true;
    double decimal = csv_number_decimal(cell), grouped = csv_number_grouped(cell);
    // Programs write 2.400 for 2.4, but nobody gives a rating three decimals after a comma.
    if (!range.is_whole && fits(grouped, range) && strchr(cell, ','))
        decimal = NAN;
    if (fits(decimal, range) && fits(grouped, range))
        return csv_refuse_cell(
            row, column, "without a thousands separator, and with at most two decimals", error);
    *number = fits(decimal, range) ? decimal : grouped;
    return fits(*number, range) || refuse_number(row, column, range, error);
}

bool csv_number(const CsvRow *row, guint column, double least, double most, double *number,
                GError **error) {
    return read_number(row, column, (Range){least, most}, number, error);
}

bool csv_whole(const CsvRow *row, guint column, int least, int most, int *number, GError **error) {
    double read = *number;
    if (!read_number(row, column, (Range){least, most, true}, &read, error))
        return false;
    *number = (int)read;
    return true;
}

bool csv_margin(const CsvRow *row, guint column, double most, double *number, GError **error) {
    static Pattern margin = {"(?s)\\A(?:±|\\+/?-)? *(.*)"};
    g_auto(GStrv) parts = pattern_groups(&margin, csv_cell(row, column));
    if (csv_number_is_absent(parts[1]))
        return true;
    *number = csv_number_decimal(parts[1]);
    Range range = {0, most};
    return fits(*number, range) || refuse_number(row, column, range, error);
}
