#include "author/build/evaluation_csv.h"

#include "base/csv/file.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "suite/epd/operations.h"

enum { MAX_DEPTH = 10000 };
enum { EPD, MOVE, EVAL, DEPTH, ENGINE };

static const CsvLayout layout = {
    (const char *[]){"epd|fen", "move", "eval (centipawns)|eval", "depth", "engine", NULL},
    1 << EPD | 1 << MOVE | 1 << EVAL | 1 << DEPTH, .other_kind = "analysis in a run file"};

// The rows of one position under one header, wherever they stand.
typedef struct {
    Position position;
    GArray *lines;
    char *engine;
    bool repeats; // a move came twice: the rows are from several searches
} Group;

typedef struct {
    EvaluationFunc on_position;
    void *data;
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

static void add_line(Table *table, const Position *position, const Line *line, const CsvRow *row) {
    const char *engine = csv_cell(row, ENGINE);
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
        if (held->depth == line->depth && held->score != line->score)
            csv_warn(row, "an earlier row gives this move another eval at this depth, and counts");
        if (held->depth >= line->depth)
            return;
        g_array_remove_index(group->lines, i);
        break;
    }
    g_array_append_val(group->lines, *line);
}

static bool take_row(const CsvRow *row, void *data, GError **error) {
    Table *table = data;
    // In files that were joined, each part is a search of its own.
    if (csv_follows_header(row))
        g_hash_table_foreach_remove(table->groups, hand_over, table);
    Position position;
    Line line = {.length = 1};
    unsigned repairs;
    if (!epd_parse_position(csv_cell(row, EPD), &position, &repairs, error) ||
        !move_read(&position, csv_cell(row, MOVE), &line.pv[0], error) ||
        !csv_whole(row, EVAL, -SCORE_MATE, SCORE_MATE, &line.score, error) ||
        !csv_whole(row, DEPTH, 0, MAX_DEPTH, &line.depth, error))
        return false;
    for (const char *repair; (repair = fen_next_repair(&repairs));)
        if (!g_hash_table_contains(table->groups, &position))
            csv_warn(row, repair);
    add_line(table, &position, &line, row);
    return true;
}

bool evaluation_csv_read(TextFile *file, EvaluationFunc on_position, void *data, GError **error) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(position_hash, position_equal, NULL, group_free);
    Table table = {on_position, data, groups};
    if (!csv_file_read_text(file, &layout, take_row, &table, error))
        return false;
    g_hash_table_foreach_remove(groups, hand_over, &table);
    return true;
}
