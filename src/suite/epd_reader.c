#include "suite/epd_reader.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "suite/epd_solution.h"
#include "suite/theme_names.h"

#include <string.h>

// Ids that make more groups than this name games, not themes.
enum { MAX_GROUPS = 100 };

typedef struct {
    Reading *reading;
    GArray *items; // SuiteItem: held until the file's top points and groups are known
    GString *text; // the line so far
    guint line;
    bool after_return, has_returns;
} Lines;

static void read_clock(const char *operand, guint least, int *clock) {
    guint64 value;
    if (operand && g_ascii_string_to_unsigned(operand, 10, least, FEN_MAX_CLOCK, &value, NULL))
        *clock = (int)value;
}

static bool read_operations(const Reading *reading, char *text, SuiteItem *item) {
    FindingList *warnings = &reading->findings->warnings;
    EpdOperations operations = epd_operations_split(text);
    g_autoptr(GString) others = operations.others;
    if (operations.unclosed_quote)
        findings_add(warnings, item->line, "syntax", "a quote is never closed");
    if (operations.repeated)
        findings_add(warnings, item->line, "syntax", "%s is given twice: the first counts",
                     operations.repeated);
    read_clock(operations.operands[EPD_HMVC], 0, &item->position.halfmove_clock);
    read_clock(operations.operands[EPD_FMVN], 1, &item->position.fullmove);
    if (!epd_solution_read(reading, &operations, item))
        return false;
    const char *id = operations.operands[EPD_ID];
    item->id = id && *id ? text_line(id) : NULL;
    item->other_operations = others ? text_line(others->str) : NULL;
    return true;
}

static void read_line(Lines *lines, char *text) {
    const Reading *reading = lines->reading;
    // Files that were joined keep their byte-order marks, and old ones end with Ctrl-Z.
    text += strspn(text, " \t\f\x1a\xef\xbb\xbf");
    if (!*text || *text == '#' || *text == ';' || *text == '%' || g_str_has_prefix(text, "//"))
        return;
    SuiteItem item = {.line = lines->line};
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
        g_array_append_val(lines->items, item);
    }
}

static void end_line(Lines *lines, char terminator) {
    if (terminator != '\n' || !lines->after_return || lines->text->len) {
        read_line(lines, lines->text->str);
        lines->line++;
    }
    lines->after_return = terminator == '\r';
    lines->has_returns |= lines->after_return;
    g_string_truncate(lines->text, 0);
}

static bool read_chunk(Lines *lines, GError **error) {
    const TextFile *file = lines->reading->file;
    for (const char *at = file->chunk, *end = at + file->length; at < end; at++) {
        size_t length = strcspn(at, "\r\n");
        g_string_append_len(lines->text, at, (gssize)length);
        at += length;
        if (lines->text->len > EPD_MAX_LINE_BYTES)
            return refuse(error, ERROR_INPUT, "%s:%u: the line is longer than %d KiB: is this EPD?",
                          file->name, lines->line, EPD_MAX_LINE_BYTES >> 10);
        if (*at)
            end_line(lines, *at);
        else if (at < end)
            g_string_append_c(lines->text, ' '); // for a NUL
    }
    return lines->line <= 2 * SUITE_MAX_POSITIONS ||
           refuse(error, ERROR_INPUT, "%s has more than %d lines: split it", file->name,
                  2 * SUITE_MAX_POSITIONS);
}

static bool read_lines(Lines *lines, GError **error) {
    const Reading *reading = lines->reading;
    while (reading->file->length)
        if (!read_chunk(lines, error) || !reading_check_errors(reading, error) ||
            !text_file_advance(reading->file, error))
            return false;
    FindingList *warnings = &reading->findings->warnings;
    if (reading->thorough && lines->has_returns)
        findings_add(warnings, 1, "line_ends", "lines end with CRLF or CR, not LF");
    if (reading->thorough && *g_strchomp(lines->text->str))
        findings_add(warnings, lines->line, "line_ends", "the file has no final newline");
    end_line(lines, '\n');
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
    g_autoptr(GString) text = g_string_new(NULL);
    Lines lines = {reading, items, text, .line = 1};
    return read_lines(&lines, error) && hand_over(reading, items, error);
}
