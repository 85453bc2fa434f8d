#include "base/csv/reader.h"

#include "base/pattern.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

enum { SAMPLE_LINES = 50 };

typedef struct {
    CsvCellsFunc on_row;
    void *data;
    GError *error;
    bool stopped;
    GString *text;    // the row's cells, each ended by a NUL
    GPtrArray *cells; // pointers into `text`, made when the row ends
    guint line;       // where the row starts
    size_t pending;   // bytes fed since a row ended
} Rows;

// `*quoted` carries over from line to line, because a cell may have several.
static guint count_unquoted(const char *line, char separator, bool *quoted) {
    guint count = 0;
    for (char previous = ','; *line; line++) {
        // A quote within a cell, as in a title, opens nothing.
        if (*line == '"' && (*quoted || strchr(",;\t\"", previous)))
            *quoted = !*quoted;
        count += !*quoted && *line == separator;
        previous = *line == ' ' ? previous : *line;
    }
    return count;
}

// The separator found on most lines, and among those most often.
static char find_separator(const TextFile *file) {
    g_auto(GStrv) lines = text_file_peek(file, SAMPLE_LINES);
    char best = ',';
    guint best_score = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        guint score = 0;
        bool quoted = false;
        for (char **line = lines; *line; line++) {
            guint count = count_unquoted(*line, *separator, &quoted);
            score += count ? TEXT_CHUNK_BYTES + count : 0;
        }
        if (score > best_score) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

static void take_cell(void *cell, size_t length, void *data) {
    Rows *rows = data;
    g_string_append_c(g_string_append(rows->text, length ? cell : ""), '\0');
}

static void take_row(G_GNUC_UNUSED int terminator, void *data) {
    Rows *rows = data;
    char *at = rows->text->str, *end = at + rows->text->len;
    bool has_text = false;
    g_ptr_array_set_size(rows->cells, 0);
    while (at < end) {
        char *cell_end = at + strlen(at), *cell = g_strstrip(at);
        g_ptr_array_add(rows->cells, cell);
        has_text |= *cell != '\0';
        at = cell_end + 1;
    }
    CsvCells row = {(const char *const *)rows->cells->pdata, rows->cells->len, rows->line};
    bool is_fence = row.count == 1 && g_str_has_prefix(row.cells[0], MARKDOWN_FENCE);
    if (has_text && !is_fence)
        rows->stopped = !rows->on_row(&row, rows->data, &rows->error);
    g_string_truncate(rows->text, 0);
    rows->pending = 0;
}

static bool feed_file(struct csv_parser *parser, Rows *rows, TextFile *file) {
    static Pattern no_break_space = {NO_BREAK_SPACE};
    while (!file->ended && !rows->stopped) {
        if (!text_file_next_line(file, &rows->error))
            return false;
        GString *line = g_string_append_c(file->line, '\n');
        if (strstr(line->str, NO_BREAK_SPACE))
            pattern_replace(&no_break_space, line, " ");
        rows->line = rows->pending ? rows->line : file->line_number;
        rows->pending += line->len;
        if (csv_parse(parser, line->str, line->len, take_cell, take_row, rows) != line->len)
            g_error("%s", csv_strerror(csv_error(parser))); // out of memory, as GLib treats it
        if (rows->pending > LINE_MAX_BYTES)
            return refuse(&rows->error, ERROR_INPUT,
                          "%s:%u: the row is longer than %d MiB: is a closing quote missing?",
                          file->name, rows->line, LINE_MAX_BYTES >> 20);
    }
    // A line feed ends any row but one inside quotes.
    if (rows->pending)
        return refuse(&rows->error, ERROR_INPUT, "%s:%u: a quote is never closed", file->name,
                      rows->line);
    return !rows->stopped;
}

bool csv_read_cells(TextFile *file, CsvCellsFunc on_row, void *data, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    Rows rows = {.on_row = on_row, .data = data, .text = text, .cells = cells};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)find_separator(file));
    csv_set_blk_size(&parser, TEXT_CHUNK_BYTES);
    bool done = feed_file(&parser, &rows, file);
    csv_free(&parser);
    if (rows.error)
        g_propagate_error(error, rows.error);
    return done;
}

static bool has_title(const char *cell, const char *title) {
    for (;; cell++, title++) {
        cell += strspn(cell, " _-");
        title += strspn(title, " _-");
        if (!*title || *title == '|')
            return !*cell;
        if (g_ascii_tolower(*cell) != g_ascii_tolower(*title))
            return false;
    }
}

int csv_cells_find(const CsvCells *row, const char *titles) {
    for (guint i = 0; i < row->count; i++)
        if (has_title(row->cells[i], titles))
            return (int)i;
    const char *others = strchr(titles, '|');
    return others ? csv_cells_find(row, others + 1) : -1;
}

bool csv_cells_is_comment(const CsvCells *row) {
    return row->count == 1 && *row->cells[0] == '#';
}

const char *csv_cells_at(const CsvCells *row, int index) {
    return index >= 0 && (guint)index < row->count ? row->cells[index] : "";
}
