#include "suite/epd_reader.h"

#include "base/line_reader.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "suite/epd_solution.h"
#include "suite/theme_names.h"

#include <string.h>

// Ids that make more groups than this name games, not themes.
enum { MAX_GROUPS = 100 };

static bool read_operations(const Reading *reading, char *text, SuiteItem *item) {
    FindingList *warnings = &reading->findings->warnings;
    EpdOperations operations = epd_operations_split(text);
    g_autoptr(GString) others = operations.others;
    if (operations.unclosed_quote)
        findings_add(warnings, item->line, "syntax", "a quote is never closed");
    if (operations.repeated)
        findings_add(warnings, item->line, "syntax", "%s is given twice: the first counts",
                     operations.repeated);
    epd_operations_set_clocks(&operations, &item->position);
    if (!epd_solution_read(reading, &operations, item))
        return false;
    const char *id = operations.operands[EPD_ID];
    item->id = id && *id ? text_line(id) : NULL;
    item->other_operations = others ? text_line(others->str) : NULL;
    return true;
}

// Forums and word processors change these signs. Beside straight quotes, curly ones are text.
static char *undo_typography(GString *line) {
    text_replace_sign(line, NO_BREAK_SPACE, ' ');
    if (!strchr(line->str, '"')) {
        text_replace_sign(line, "\u201c", '"');
        text_replace_sign(line, "\u201d", '"');
    }
    return line->str;
}

static void read_line(const Reading *reading, char *text, guint line, GArray *items) {
    // Old files end with Ctrl-Z.
    text += strspn(text, " \t\f\x1a");
    if (!*text || strchr("#;%", *text) || g_str_has_prefix(text, "//") ||
        g_str_has_prefix(text, MARKDOWN_FENCE))
        return;
    SuiteItem item = {.line = line};
    const char *rest = text;
    unsigned repairs;
    g_autoptr(GError) fault = NULL;
    if (!fen_read(&rest, &item.position, &repairs, &fault)) {
        findings_add(&reading->findings->errors, item.line, "bad_position", "%s", fault->message);
    } else if (!moves_exist(&item.position)) {
        findings_add(&reading->findings->errors, item.line, "bad_position",
                     "the game is over: there is no legal move");
    } else if (read_operations(reading, text + (rest - text), &item)) {
        reading_note_repairs(reading, item.line, repairs);
        g_array_append_val(items, item);
    }
}

static bool read_lines(const Reading *reading, GArray *items, GError **error) {
    g_autoptr(LineReader) lines = line_reader_new(reading->file);
    lines->max_bytes = EPD_MAX_LINE_BYTES;
    FindingList *warnings = &reading->findings->warnings;
    while (!lines->ended) {
        if (lines->number > 2 * SUITE_MAX_POSITIONS)
            return refuse(error, ERROR_INPUT, "%s has more than %d lines: split it",
                          reading->file->name, 2 * SUITE_MAX_POSITIONS);
        if (!line_reader_next(lines, error) || !reading_check_errors(reading, error))
            return false;
        if (reading->thorough && lines->ended && lines->has_returns)
            findings_add(warnings, 1, "line_ends", "lines end with CRLF or CR, not LF");
        if (reading->thorough && lines->ended && *g_strchomp(lines->text->str))
            findings_add(warnings, lines->number, "line_ends", "the file has no final newline");
        read_line(reading, undo_typography(lines->text), lines->number, items);
    }
    return true;
}

// The item's id without its running number, or NULL when nothing is left.
static char *group_of(const SuiteItem *item) {
    size_t length = item->id ? theme_prefix_length(item->id) : 0;
    return length ? g_strndup(item->id, length) : NULL;
}

static bool ids_form_groups(const GArray *items) {
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint members = 0;
    for (guint i = 0; i < items->len && g_hash_table_size(groups) <= MAX_GROUPS; i++) {
        const SuiteItem *item = &g_array_index(items, SuiteItem, i);
        char *group = item->id && !theme_sts_number(item->id) ? group_of(item) : NULL;
        if (group) {
            g_hash_table_add(groups, group);
            members++;
        }
    }
    return g_hash_table_size(groups) <= CLAMP(members / 2, 5, MAX_GROUPS);
}

static bool hand_over(Reading *reading, GArray *items, GError **error) {
    int top = 0;
    for (guint i = 0; i < items->len; i++)
        top = MAX(top, point_table_top(&g_array_index(items, SuiteItem, i).table));
    bool grouped = ids_form_groups(items);
    for (guint i = 0; i < items->len; i++) {
        SuiteItem item = g_array_index(items, SuiteItem, i);
        g_array_index(items, SuiteItem, i) = (SuiteItem){0};
        item.max_points = top;
        int number = item.id ? theme_sts_number(item.id) : 0;
        g_autofree char *group = grouped && !number ? group_of(&item) : NULL;
        if (!collector_add(reading, &item, number, group, error))
            return false;
    }
    return true;
}

bool epd_read(Reading *reading, GError **error) {
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(SuiteItem));
    g_array_set_clear_func(items, (GDestroyNotify)suite_item_clear);
    return read_lines(reading, items, error) && hand_over(reading, items, error);
}
