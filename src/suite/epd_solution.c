#include "suite/epd_solution.h"

#include "chess/moves.h"
#include "chess/notation.h"

#include <string.h>

#define DIGITS "0123456789"

// A table while it is read. It holds legal moves, each once, so they fit.
typedef struct {
    const Reading *reading;
    const SuiteItem *item;
    const char *opcode;
    bool quiet; // its oddities have been noted in another spelling of the same table
    PointTable table;
    Entry room[MOVES_MAX];
} Draft;

#define NOTE(draft, list, ...)                                                                     \
    findings_add(&(draft)->reading->findings->list, (draft)->item->line, __VA_ARGS__)
#define UNUSABLE(draft, ...) (NOTE(draft, errors, __VA_ARGS__), false)

static void draft_start(Draft *draft, const Reading *reading, const SuiteItem *item,
                        const char *opcode) {
    draft->reading = reading;
    draft->item = item;
    draft->opcode = opcode;
    draft->quiet = false;
    draft->table = (PointTable){draft->room};
}

static MoveText san(const Draft *draft, Move move) {
    return move_san(&draft->item->position, move);
}

static bool is_separator(char letter) {
    return letter == ' ' || letter == ',' || letter == '\t';
}

static bool is_loose_sign(const char *text) {
    if (g_ascii_isalnum(*text))
        return text[0] == 'e' && text[1] == '.';
    return strchr("+#!?=", *text) != NULL;
}

// Cuts the next word from a list. Loose signs stay with their move, as in "Qd1 +" and "a8 = B".
static char *next_word(char **text) {
    char *start = *text;
    while (is_separator(*start))
        start++;
    char *end = start;
    while (*end) {
        while (*end && !is_separator(*end))
            end++;
        char *next = end;
        while (*next == ' ')
            next++;
        if (next == end || !*next || *next == ',' || (end[-1] != '=' && !is_loose_sign(next)))
            break;
        end = next;
    }
    *text = *end ? end + 1 : end;
    *end = '\0';
    return *start ? start : NULL;
}

static bool read_points(const char *text, int *points) {
    *points = 0;
    for (const char *digit = text; *digit; digit++) {
        if (!g_ascii_isdigit(*digit) || *points > SUITE_MAX_POINTS)
            return false;
        *points = *points * 10 + (*digit - '0');
    }
    return *text && *points <= SUITE_MAX_POINTS;
}

static void add_entry(Draft *draft, const char *text, int points) {
    Move move;
    g_autoptr(GError) fault = NULL;
    if (!move_read(&draft->item->position, text, &move, &fault))
        NOTE(draft, warnings, "illegal_entry", "dropped from %s: %s", draft->opcode,
             fault->message);
    else if (!point_table_find(&draft->table, move))
        draft->room[draft->table.count++] = (Entry){move, points};
    else if (!draft->quiet)
        NOTE(draft, warnings, "move_twice", "%s is listed twice in %s: the first entry counts",
             san(draft, move).text, draft->opcode);
}

static bool read_move_list(Draft *draft, char *text, int points) {
    for (const char *word; text && (word = next_word(&text));) {
        Move move;
        g_autoptr(GError) fault = NULL;
        if (!move_read(&draft->item->position, word, &move, &fault))
            return UNUSABLE(draft, "illegal_move", "%s %s", draft->opcode, fault->message);
        add_entry(draft, word, points);
    }
    return true;
}

// Reads moves beside c8's points. False when the lists differ in length.
static bool read_lists(Draft *draft, char *moves, const int *points, guint count) {
    guint index = 0;
    for (const char *word; (word = next_word(&moves)); index++)
        if (index < count)
            add_entry(draft, word, points[index]);
    return index == count;
}

// Reads every "MOVE=POINTS" of a comment. It is prose unless one of the moves is legal.
static void read_comment(Draft *draft, char *text) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(int));
    bool is_table = false;
    for (char *word; (word = next_word(&text));) {
        char *sign = strrchr(word, '='), *colon = strchr(word, ':');
        if (!sign)
            continue;
        char *number = sign + 1 + strspn(sign + 1, " "), *end = number + strspn(number, DIGITS);
        if (end[strspn(end, ".;)")])
            continue;
        *sign = *end = '\0';
        if (colon && colon < sign && colon - word > 3)
            word = colon + 1;
        Move move;
        int points;
        MoveParse parse = move_parse(&draft->item->position, word, &move);
        if (parse == MOVE_INVALID || !read_points(number, &points))
            continue;
        is_table |= parse == MOVE_PARSED;
        g_ptr_array_add(words, word);
        g_array_append_val(values, points);
    }
    for (guint i = 0; is_table && i < words->len; i++)
        add_entry(draft, words->pdata[i], g_array_index(values, int, i));
}

static void compare_tables(const Draft *used, const Draft *other) {
    const Draft *both[] = {used, other};
    for (size_t side = 0; side < G_N_ELEMENTS(both); side++)
        for (guint i = 0; i < both[side]->table.count; i++) {
            Move move = both[side]->room[i].move;
            int counted = point_table_points(&used->table, move);
            int stated = point_table_points(&other->table, move);
            if (counted == stated)
                continue;
            NOTE(used, warnings, "tables_disagree",
                 "the tables disagree: %s earns %d by %s, which counts, but %d by %s",
                 san(used, move).text, counted, used->opcode, stated, other->opcode);
            return;
        }
}

static void compare_spellings(const Draft *used, char **operands, const int *points, guint count) {
    Draft other;
    if (operands[EPD_C9] && operands[EPD_C7]) {
        draft_start(&other, used->reading, used->item, "c7");
        other.quiet = true;
        if (read_lists(&other, operands[EPD_C7], points, count))
            compare_tables(used, &other);
        else
            NOTE(used, warnings, "tables_disagree",
                 "the tables disagree: c7 and c8 differ in length");
    }
    draft_start(&other, used->reading, used->item, "c0");
    other.quiet = true;
    if (operands[EPD_C0])
        read_comment(&other, operands[EPD_C0]);
    if (other.table.count)
        compare_tables(used, &other);
}

static bool read_table(Draft *draft, char **operands) {
    char *numbers = operands[EPD_C8], *moves = operands[operands[EPD_C9] ? EPD_C9 : EPD_C7];
    // These opcodes are comments by the standard, so they may hold prose.
    if (!moves || !numbers || !g_ascii_isdigit(numbers[*numbers == '-'])) {
        draft->opcode = "c0";
        if (operands[EPD_C0])
            read_comment(draft, operands[EPD_C0]);
        return true;
    }
    draft->opcode = operands[EPD_C9] ? "c9" : "c7";
    int points[MOVES_MAX];
    guint count = 0;
    for (const char *word; count < MOVES_MAX && (word = next_word(&numbers));)
        if (!read_points(word, &points[count++]))
            return UNUSABLE(draft, "bad_table",
                            "c8 holds '%.20s': points are whole numbers from 0 to %d", word,
                            SUITE_MAX_POINTS);
    if (!read_lists(draft, moves, points, count))
        return UNUSABLE(draft, "bad_table", "c8 and %s differ in length: give each move its points",
                        draft->opcode);
    if (draft->reading->thorough)
        compare_spellings(draft, operands, points, count);
    return true;
}

static void add_best_moves(Draft *draft, const PointTable *best) {
    bool has_table = draft->table.count > 0;
    int top = point_table_top(&draft->table);
    for (guint i = 0; i < best->count; i++) {
        Move move = best->entries[i].move;
        const Entry *entry = point_table_find(&draft->table, move);
        if (!entry)
            draft->room[draft->table.count++] = best->entries[i];
        if (!entry && has_table)
            NOTE(draft, warnings, "bm_disagrees",
                 "bm %s is not in the table: it earns the top points", san(draft, move).text);
        else if (entry && entry->points < top)
            NOTE(draft, warnings, "bm_disagrees", "bm %s earns %d, but the table's top is %d",
                 san(draft, move).text, entry->points, top);
    }
}

static bool check_avoided(const Draft *draft, const PointTable *best, const PointTable *avoided) {
    for (guint i = 0; i < avoided->count; i++) {
        Move move = avoided->entries[i].move;
        if (point_table_find(best, move))
            return UNUSABLE(draft, "no_solution", "%s is both bm and am", san(draft, move).text);
        if (point_table_points(&draft->table, move) > 0)
            NOTE(draft, warnings, "bm_disagrees", "am %s earns points in the table",
                 san(draft, move).text);
    }
    return true;
}

bool epd_solution_read(const Reading *reading, EpdOperations *operations, SuiteItem *item) {
    Draft best, avoided, draft;
    draft_start(&best, reading, item, "bm");
    draft_start(&avoided, reading, item, "am");
    draft_start(&draft, reading, item, NULL);
    if (!read_move_list(&best, operations->operands[EPD_BM], POINTS_TOP) ||
        !read_move_list(&avoided, operations->operands[EPD_AM], 0) ||
        !read_table(&draft, operations->operands) ||
        !check_avoided(&draft, &best.table, &avoided.table))
        return false;
    item->has_points = draft.table.count > 0;
    add_best_moves(&draft, &best.table);
    bool has_solution = false;
    for (guint i = 0; i < draft.table.count; i++)
        has_solution |= draft.room[i].points != 0;
    if (!has_solution && avoided.table.count &&
        avoided.table.count < (guint)moves_count(&item->position)) {
        draft.table = avoided.table;
        draft.table.unlisted_points = POINTS_TOP;
    } else if (!has_solution && !reading->allow_unsolved) {
        return UNUSABLE(&draft, "no_solution",
                        "no solution: no move earns points by bm, am or a table");
    }
    item->table = draft.table;
    item->table.entries = g_memdup2(draft.table.entries, draft.table.count * sizeof(Entry));
    return true;
}
