#include "render/common/grid.h"

#include "base/text.h"

struct Grid {
    GPtrArray *cells;  // row by row, the titles first
    GArray *is_number; // a bool for each column
};

Grid *grid_new(const char *const *titles) {
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){g_ptr_array_new_with_free_func(g_free), g_array_new(FALSE, FALSE, sizeof(bool))};
    for (; *titles; titles++)
        grid_column(grid, "%s", *titles);
    return grid;
}

void grid_free(Grid *grid) {
    if (!grid)
        return;
    g_ptr_array_unref(grid->cells);
    g_array_unref(grid->is_number);
    g_free(grid);
}

void grid_column(Grid *grid, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *title = g_strdup_vprintf(format, values);
    va_end(values);
    bool is_number = *title == ' ';
    g_ptr_array_add(grid->cells, g_strdup(title + is_number));
    g_array_append_val(grid->is_number, is_number);
}

void grid_cell(Grid *grid, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_ptr_array_add(grid->cells, g_strdup_vprintf(format, values));
    va_end(values);
}

// GitHub also makes links of addresses, and formulas and emoji of $ and :.
static bool is_markup(const char *line, const char *at) {
    bool ends_www = at - line >= 3 && g_ascii_strncasecmp(at - 3, "www.", 4) == 0;
    return strchr("\\`*_[]<>|&~#$@", *at) || (*at == ':' && at[1] != ' ') || ends_www;
}

char *grid_literal(const char *text, bool as_markdown) {
    g_autofree char *line = text_line(text);
    GString *literal = g_string_new(NULL);
    for (const char *at = line; *at; at++) {
        if (as_markdown && is_markup(line, at))
            g_string_append_c(literal, '\\');
        g_string_append_c(literal, *at);
    }
    return g_string_free(literal, FALSE);
}

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + !!g_unichar_iswide(character);
    }
    return width;
}

static void print_row(FILE *stream, const Grid *grid, char *const *cells, const int *widths,
                      bool as_markdown) {
    g_autoptr(GString) line = g_string_new(as_markdown ? "| " : "");
    for (guint i = 0; i < grid->is_number->len; i++) {
        int gap = widths[i] - width_of(cells[i]);
        int before = g_array_index(grid->is_number, bool, i) ? gap : 0;
        g_string_append_printf(line, "%*s%s%*s%s", before, "", cells[i], gap - before, "",
                               as_markdown ? " | " : "  ");
    }
    fprintf(stream, "%s\n", g_strchomp(line->str));
}

static void print_markdown_rule(FILE *stream, const Grid *grid, const int *widths) {
    for (guint i = 0; i < grid->is_number->len; i++) {
        g_autofree char *dashes = g_strnfill((gsize)widths[i] + 1, '-');
        fprintf(stream, "|%s%c", dashes, g_array_index(grid->is_number, bool, i) ? ':' : '-');
    }
    fputs("|\n", stream);
}

void grid_print(FILE *stream, const Grid *grid, bool as_markdown) {
    guint columns = grid->is_number->len;
    g_autofree int *widths = g_new0(int, columns);
    g_auto(GStrv) cells = g_new0(char *, grid->cells->len + 1);
    for (guint i = 0; i < grid->cells->len; i++) {
        cells[i] = grid_literal(grid->cells->pdata[i], as_markdown);
        widths[i % columns] = MAX(widths[i % columns], width_of(cells[i]));
    }
    for (guint start = 0; start + columns <= grid->cells->len; start += columns) {
        print_row(stream, grid, cells + start, widths, as_markdown);
        if (start == 0 && as_markdown)
            print_markdown_rule(stream, grid, widths);
    }
}

void grid_print_apart(FILE *stream, const Grid *grid, bool as_markdown) {
    fputc('\n', stream);
    grid_print(stream, grid, as_markdown);
}

void grid_print_line(FILE *stream, const char *lead, const char *text, bool as_markdown) {
    g_autofree char *literal = grid_literal(text, as_markdown);
    fprintf(stream, "%s%s\n", lead, literal);
}
