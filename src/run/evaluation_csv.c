#include "run/evaluation_csv.h"

#include "base/csv_reader.h"
#include "chess/fen.h"
#include "chess/notation.h"

#include <string.h>

enum { MAX_TITLE_ROWS = 20, MAX_DEPTH = 10000 };

typedef struct {
    int epd, move, eval, depth, engine;
} Columns;

// The rows of one position under one header, wherever they stand.
typedef struct {
    Position position;
    GArray *lines;
    char *engine;
    bool repeats; // a move came twice: the rows are from several searches
} Group;

typedef struct {
    const char *name;
    EvaluationFunc on_position;
    void *data;
    bool has_header;
    Columns columns;
    guint title_rows;
    GHashTable *groups; // by position
} Table;

static void group_free(void *data) {
    Group *group = data;
    g_array_unref(group->lines);
    g_free(group->engine);
    g_free(group);
}

// One search that ran out of time leaves lines of two depths; shallower ones are an older search's.
static void drop_older_lines(GArray *lines) {
    int deepest = 0;
    for (guint i = 0; i < lines->len; i++)
        deepest = MAX(deepest, g_array_index(lines, Line, i).depth);
    for (guint i = lines->len; i-- > 0;)
        if (g_array_index(lines, Line, i).depth < deepest - 1)
            g_array_remove_index(lines, i);
}

static gboolean hand_over(G_GNUC_UNUSED void *key, void *value, void *data) {
    Group *group = value;
    const Table *table = data;
    if (group->repeats)
        drop_older_lines(group->lines);
    table->on_position(&group->position, group->lines, group->engine, table->data);
    return TRUE;
}

static void add_line(Table *table, const Position *position, const Line *line, const char *engine) {
    Group *group = g_hash_table_lookup(table->groups, position);
    if (!group) {
        group = g_new(Group, 1);
        *group = (Group){*position, g_array_new(FALSE, FALSE, sizeof(Line)),
                         *engine ? g_strdup(engine) : NULL};
        g_hash_table_insert(table->groups, &group->position, group);
    }
    for (guint i = 0; i < group->lines->len; i++) {
        const Line *held = &g_array_index(group->lines, Line, i);
        if (held->pv[0] != line->pv[0])
            continue;
        group->repeats = true;
        if (held->depth >= line->depth)
            return;
        g_array_remove_index(group->lines, i);
        break;
    }
    g_array_append_val(group->lines, *line);
}

// Takes "-35", and a spreadsheet's "−35" or "-35.00"; not "1.250", which may be pawns.
static bool read_whole(const char *cell, const char *column, int least, int most, int *number,
                       GError **error) {
    bool has_minus = g_str_has_prefix(cell, "−");
    const char *digits = has_minus ? cell + strlen("−") : cell;
    char *end;
    gint64 value = g_ascii_strtoll(digits, &end, 10);
    bool is_whole = end > digits && (!*end || ((*end == '.' || *end == ',') && strlen(end) <= 3 &&
                                               !end[1 + strspn(end + 1, "0")]));
    if (!is_whole || value < (has_minus ? 0 : least) || value > (has_minus ? -least : most))
        return refuse(error, ERROR_INPUT,
                      "%s is '%.20s': expected a whole number from %d to %d, without separators",
                      column, cell, least, most);
    *number = (int)(has_minus ? -value : value);
    return true;
}

static bool read_row(Table *table, const CsvRow *row, GError **error) {
    const Columns *columns = &table->columns;
    const char *epd = csv_row_cell(row, columns->epd);
    Position position;
    Line line = {.length = 1};
    if (!fen_read(&epd, &position, NULL, error) ||
        !move_read(&position, csv_row_cell(row, columns->move), &line.pv[0], error) ||
        !read_whole(csv_row_cell(row, columns->eval), "eval (centipawns)", -SCORE_MATE, SCORE_MATE,
                    &line.score, error) ||
        !read_whole(csv_row_cell(row, columns->depth), "depth", 0, MAX_DEPTH, &line.depth, error))
        return false;
    add_line(table, &position, &line, csv_row_cell(row, columns->engine));
    return true;
}

static bool read_header(const CsvRow *row, Columns *columns) {
    Columns found = {MAX(csv_row_find(row, "epd"), csv_row_find(row, "fen"))};
    if (found.epd < 0)
        return false;
    found.move = csv_row_find(row, "move");
    found.eval = csv_row_find(row, "eval");
    found.depth = csv_row_find(row, "depth");
    found.engine = csv_row_find(row, "engine");
    if (found.move < 0 || found.eval < 0 || found.depth < 0)
        return false;
    *columns = found;
    return true;
}

static bool refuse_header(const Table *table, GError **error) {
    return refuse(
        error, ERROR_INPUT,
        "%s is not analysis: expected a run file, or CSV with the columns epd, move, eval "
        "and depth",
        table->name);
}

static bool take_row(const CsvRow *row, void *data, GError **error) {
    Table *table = data;
    // Files that were joined repeat their header, and each part is a search of its own.
    if (read_header(row, &table->columns)) {
        table->has_header = true;
        g_hash_table_foreach_remove(table->groups, hand_over, table);
        return true;
    }
    if (!table->has_header)
        return ++table->title_rows <= MAX_TITLE_ROWS || refuse_header(table, error);
    if ((*row->cells[0] == '#' && row->count == 1) || read_row(table, row, error))
        return true;
    g_prefix_error(error, "%s:%u: ", table->name, row->line);
    return false;
}

bool evaluation_csv_read(TextFile *file, EvaluationFunc on_position, void *data, GError **error) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(position_hash, position_equal, NULL, group_free);
    Table table = {file->name, on_position, data, .groups = groups};
    if (!csv_read_text(file, take_row, &table, error))
        return false;
    g_hash_table_foreach_remove(groups, hand_over, &table);
    return table.has_header || refuse_header(&table, error);
}
