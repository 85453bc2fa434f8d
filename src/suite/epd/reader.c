#include "suite/epd/reader.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/pgn/reader.h"
#include "chess/typography.h"
#include "suite/epd/solution.h"
#include "suite/points.h"
#include "suite/themes/names.h"

#include <string.h>

enum {
    MAX_GROUPS = 100, // ids that make more groups than this name games, not themes
    MAX_TITLE_LINES = 10,
    BATCH = 10000, // positions held back while the collector keeps only some
};

// Whether the ids name themes is known only at the end of the file, and it changes the digest and
// the sample. So positions that are handed over earlier are collected both ways.
typedef struct {
    Reading *reading;
    GArray *items;        // SuiteItem, not yet handed over
    GHashTable *groups;   // that the ids make; it stops growing past MAX_GROUPS
    guint members;        // of those groups
    Collector *ungrouped; // the other way; NULL when it is the same
    int top;              // of the file's tables
    bool is_in_title;
} Epd;

static bool play_moves(const Reading *reading, const char *moves, SuiteItem *item) {
    g_autoptr(Game) game = game_new(&item->position);
    g_autoptr(GError) fault = NULL;
    if (pgn_play_moves(game, moves, &fault))
        item->position = *game_position(game);
    else
        findings_add(&reading->findings->errors, item->line, "illegal_move", "moves: %s",
                     fault->message);
    return !fault;
}

static bool read_replies_and_history(const Reading *reading, char *const *operands,
                                     SuiteItem *item) {
    const char *replies = operands[EPD_REPLIES], *history = operands[EPD_HISTORY];
    FindingList *errors = &reading->findings->errors;
    g_autoptr(GError) fault = NULL;
    if (replies && !points_read_replies(item, replies, &fault))
        findings_add(errors, item->line, "bad_table", "Replies: %s", fault->message);
    else if (history && !suite_item_read_history(item, history, &fault))
        findings_add(errors, item->line, "illegal_move", "History: %s", fault->message);
    return !fault;
}

static bool read_operations(const Reading *reading, EpdOperations *operations, SuiteItem *item) {
    FindingList *warnings = &reading->findings->warnings;
    epd_operations_set_clocks(operations, &item->position);
    if (operations->moves && !play_moves(reading, operations->moves, item))
        return false;
    if (!moves_exist(&item->position)) {
        findings_add(&reading->findings->errors, item->line, "bad_position",
                     "the game is over: there is no legal move");
        return false;
    }
    if (operations->unclosed_quote)
        findings_add(warnings, item->line, "syntax", "a quote is never closed");
    if (operations->repeated)
        findings_add(warnings, item->line, "syntax", "%s is given twice: the first counts",
                     operations->repeated);
    if (*operations->stray)
        findings_add(warnings, item->line, "syntax", "passed over '%s'", operations->stray);
    epd_operations_save_prose(operations);
    if (!epd_solution_read(reading, operations, item) ||
        !read_replies_and_history(reading, operations->operands, item))
        return false;
    const char *id = operations->operands[EPD_ID];
    item->id = id && *id ? text_line(id) : NULL;
    item->other_operations = operations->others->len ? text_line(operations->others->str) : NULL;
    return true;
}

static bool read_item(const Reading *reading, char *text, SuiteItem *item) {
    unsigned repairs;
    g_autoptr(GError) fault = NULL;
    text += strspn(text, " \t\f\x1a");
    if (!fen_read((const char **)&text, &item->position, &repairs, &fault)) {
        findings_add(&reading->findings->errors, item->line, "bad_position", "%s", fault->message);
        return false;
    }
    g_autoptr(GString) others = g_string_new(NULL);
    EpdOperations operations = epd_operations_split(text, &item->position, false, others);
    bool is_usable = read_operations(reading, &operations, item);
    if (is_usable)
        reading_note_repairs(reading, item->line, repairs);
    else
        suite_item_clear(item);
    return is_usable;
}

static void read_line(Epd *epd, GString *line, guint number) {
    epd_unquote_cell(line);
    g_autofree char *typed = epd->reading->comments ? g_strdup(line->str) : NULL;
    typography_plain_separators(line);
    bool is_comment = epd_is_comment(line->str),
         is_title = !is_comment && epd->is_in_title && epd_is_title(line->str);
    if (is_title)
        findings_add(&epd->reading->findings->warnings, number, "title",
                     "passed over a title; a # before it makes it a comment");
    if (typed && (is_title || (is_comment && epd_has_remark(line->str))))
        reading_keep_comment(epd->reading, epd->items->len,
                             g_strconcat(is_title ? "# " : "", typed, NULL));
    if (is_comment || is_title)
        return;
    epd->is_in_title = false;
    SuiteItem item = {.line = number};
    if (typed && !g_utf8_validate(line->str, -1, NULL)) {
        findings_add(&epd->reading->findings->errors, number, "syntax",
                     "the text is not UTF-8, and would lose letters: save the file as UTF-8");
        return;
    }
    if (!read_item(epd->reading, line->str, &item))
        return;
    g_array_append_val(epd->items, item);
    epd->top = MAX(epd->top, item.has_values ? VALUE_MAX : point_table_top(&item.table));
    char *group = g_hash_table_size(epd->groups) <= MAX_GROUPS ? theme_group(item.id) : NULL;
    if (group) {
        g_hash_table_add(epd->groups, group);
        epd->members++;
    }
}

static bool hand_over_item(Epd *epd, SuiteItem *item, bool is_grouped, GError **error) {
    int number = item->id ? theme_sts_number(item->id) : 0;
    if (epd->ungrouped) {
        Reading other = *epd->reading;
        other.collector = epd->ungrouped;
        SuiteItem copy = suite_item_copy(item);
        collector_add(&other, &copy, number, NULL, NULL); // it fails when the next does
    }
    g_autofree char *group = is_grouped ? theme_group(item->id) : NULL;
    return collector_add(epd->reading, item, number, group, error);
}

static bool hand_over(Epd *epd, bool is_last, GError **error) {
    guint groups = g_hash_table_size(epd->groups);
    bool is_grouped = groups <= (is_last ? CLAMP(epd->members / 2, 5, MAX_GROUPS) : MAX_GROUPS);
    if (!is_grouped && epd->ungrouped)
        collector_swap(epd->reading->collector, epd->ungrouped);
    if (!is_grouped || is_last)
        g_clear_pointer(&epd->ungrouped, collector_free);
    else if (groups && !epd->ungrouped)
        epd->ungrouped = collector_copy(epd->reading->collector);
    for (guint i = 0; i < epd->items->len; i++) {
        SuiteItem item = g_array_index(epd->items, SuiteItem, i);
        g_array_index(epd->items, SuiteItem, i) = (SuiteItem){0};
        if (!hand_over_item(epd, &item, is_grouped, error))
            return false;
    }
    g_array_set_size(epd->items, 0);
    return true;
}

static bool read_lines(Epd *epd, GError **error) {
    const Reading *reading = epd->reading;
    TextFile *file = reading->file;
    file->max_bytes = EPD_MAX_LINE_BYTES;
    FindingList *warnings = &reading->findings->warnings;
    while (!file->ended) {
        if (file->line_number > 2 * SUITE_MAX_POSITIONS)
            return refuse(error, ERROR_INPUT, "%s has more than %d lines: split it", file->name,
                          2 * SUITE_MAX_POSITIONS);
        if (!text_file_next_line(file, error) || !reading_check_errors(reading, error))
            return false;
        if (reading->thorough && file->ended && file->has_returns)
            findings_add(warnings, 1, "line_ends", "lines end with CRLF or CR, not LF");
        if (reading->thorough && file->ended && *g_strchomp(file->line->str))
            findings_add(warnings, file->line_number, "line_ends", "the file has no final newline");
        read_line(epd, file->line, file->line_number);
        if (!reading_check_room(reading, epd->items->len, error))
            return false;
        if (epd->items->len == BATCH && (reading->request->limit || reading->request->filter) &&
            !hand_over(epd, false, error))
            return false;
    }
    return hand_over(epd, true, error);
}

static bool soon_has_a_position(const TextFile *file) {
    g_auto(GStrv) lines = text_file_peek(file, MAX_TITLE_LINES + 1);
    g_autofree char *sample = g_strjoinv("\n", lines);
    return fen_occurs(sample);
}

bool epd_read(Reading *reading, GError **error) {
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(SuiteItem));
    g_array_set_clear_func(items, (GDestroyNotify)suite_item_clear);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Epd epd = {reading, items, groups, .is_in_title = soon_has_a_position(reading->file)};
    bool is_read = read_lines(&epd, error);
    collector_free(epd.ungrouped);
    collector_set_top(reading, epd.top);
    return is_read;
}
