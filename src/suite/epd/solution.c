#include "suite/epd/solution.h"

#include "chess/moves.h"
#include "chess/notation.h"
#include "chess/typography.h"
#include "suite/mate_claim.h"

#include <string.h>

#define DIGITS "0123456789"

// A table while it is read. It holds legal moves, each once, so they fit.
typedef struct {
    const Reading *reading;
    const SuiteItem *item;
    const char *opcode;
    const char *mate_distance; // or NULL
    bool quiet;                // its oddities have been noted in another spelling of the same table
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
    draft->mate_distance = NULL;
    draft->quiet = false;
    draft->table = (PointTable){draft->room};
}

static MoveText san(const Draft *draft, Move move) {
    return move_san(&draft->item->position, move);
}

static bool is_separator(char letter) {
    return letter == ' ' || letter == ',' || letter == '\t' || letter == ';';
}

// As in "bm #3", which gives the distance to mate and no move.
static bool is_mate_distance(const char *text) {
    return *text == '#' && g_ascii_isdigit(text[1 + (text[1] == '-' || text[1] == '+')]);
}

static bool is_loose_sign(const char *text) {
    if (g_ascii_isalnum(*text))
        return text[0] == 'e' && text[1] == '.';
    return strchr("+#!?=", *text) && !is_mate_distance(text);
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
        size_t digits = strspn(word, "0123456789");
        word += word[digits] == '.' ? digits + strspn(word + digits, ".") : 0; // as in 1...Kd5
        if (!*word)
            continue;
        if (points && is_mate_distance(word))
            draft->mate_distance = word + 1;
        else if (move_read(&draft->item->position, word, &move, &fault))
            add_entry(draft, word, points);
        else
            return UNUSABLE(draft, "illegal_move", "%s %s", draft->opcode, fault->message);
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

// A word of a comment, which may be "MOVE=POINTS".
typedef struct {
    const char *move;   // or the whole word
    const char *number; // NULL without a '=' that a number follows
    bool is_legal, is_whole;
    int points;
    char *rest; // the next entry, where nothing separates it from this one; or NULL
} Word;

static Word read_word(const Position *position, char *text) {
    Word word = {text};
    for (char *sign = text; !word.number && (sign = strchr(sign, '=')); sign++) {
        char *number = sign + 1 + strspn(sign + 1, " "), *end = number + strspn(number, DIGITS);
        if (!g_ascii_isdigit(number[strspn(number, "+-.")]))
            continue;
        *sign = '\0';
        word.rest = g_ascii_isalpha(*end) && strchr(end, '=') ? end : NULL;
        word.is_whole = end > number && (word.rest || !end[strspn(end, ".)")]);
        word.number = number;
        word.points = (int)MIN(g_ascii_strtoull(number, NULL, 10), SUITE_MAX_POINTS + 1);
    }
    const char *colon = strchr(text, ':');
    if (word.number && colon && colon - text > 3)
        word.move = colon + 1;
    word.is_legal = move_parse(position, word.move, &(Move){0}) == MOVE_PARSED;
    return word;
}

// `previous` is the word before, or NULL. A few words may introduce the table.
static bool take_word(Draft *draft, const Word *word, const Word *previous) {
    FindingList *faults = &draft->reading->findings->errors;
    if (draft->quiet) // the table that counts is another
        faults = &draft->reading->findings->warnings;
    bool is_number = !word->number && g_ascii_isdigit(*word->move) && !word->is_legal;
    if (word->is_whole && word->points <= SUITE_MAX_POINTS) {
        add_entry(draft, word->move, word->points);
    } else if (word->number && word->is_legal) {
        findings_add(faults, draft->item->line, "bad_table",
                     "c0 gives %s '%.20s': points are whole numbers from 0 to %d", word->move,
                     word->number, SUITE_MAX_POINTS);
        return false;
    } else if ((word->is_legal && draft->table.count) ||
               (is_number && previous && (previous->number || previous->is_legal))) {
        findings_add(faults, draft->item->line, "bad_table",
                     "c0 holds '%.20s': write each entry like e4=10", word->move);
        return false;
    } else if (draft->table.count || word->number || word->is_legal || strpbrk(word->move, "=") ||
               (g_ascii_islower(*word->move) && strpbrk(word->move, DIGITS))) {
        NOTE(draft, warnings, "illegal_entry", "dropped from c0: '%.20s' is not like e4=10",
             word->move);
    }
    return true;
}

// As in "e4:10" and "e4(10)".
static bool has_other_sign(const Position *position, const char *text) {
    size_t length = strcspn(text, ":(");
    g_autofree char *move =
        text[length] && g_ascii_isdigit(text[length + 1]) ? g_strndup(text, length) : NULL;
    return move && move_parse(position, move, &(Move){0}) == MOVE_PARSED;
}

// A comment is a table if it gives points to a legal move, and then each of its words counts.
static bool read_comment(Draft *draft, char *text) {
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Word));
    bool is_table = false, is_like_a_table = false;
    for (Word word = {0}; text && (word.rest || (word.rest = next_word(&text)));) {
        word = read_word(&draft->item->position, word.rest);
        is_table |= word.is_legal && word.is_whole;
        is_like_a_table |= word.is_legal && word.number; // as with evaluations: "Nf3=+0.35"
        is_like_a_table |= has_other_sign(&draft->item->position, word.move);
        g_array_append_val(words, word);
    }
    if (!is_table && is_like_a_table && !draft->quiet)
        NOTE(draft, warnings, "bad_table",
             "c0 is not read as a table: points are whole numbers, as in e4=10");
    for (guint i = 0; is_table && i < words->len; i++) {
        const Word *word = &g_array_index(words, Word, i);
        if (!take_word(draft, word, i ? word - 1 : NULL))
            return false;
    }
    return true;
}

static void compare_tables(const Draft *used, const Draft *other) {
    Move move = point_table_difference(&used->table, &other->table);
    if (move)
        NOTE(used, warnings, "tables_disagree",
             "the tables disagree: %s earns %d by %s, which counts, but %d by %s",
             san(used, move).text, point_table_points(&used->table, move), used->opcode,
             point_table_points(&other->table, move), other->opcode);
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
    if (read_comment(&other, operands[EPD_C0]) && other.table.count)
        compare_tables(used, &other);
}

// These opcodes are comments by the standard, so they may hold prose.
static bool are_lists(const Draft *draft, const char *moves, const char *numbers) {
    if (!moves || !numbers || g_ascii_isdigit(numbers[*numbers == '-']))
        return moves && numbers;
    g_autofree char *first = g_strndup(moves, strcspn(moves, " ,"));
    return strpbrk(numbers, DIGITS) &&
           move_parse(&draft->item->position, first, &(Move){0}) == MOVE_PARSED;
}

static bool read_table(Draft *draft, char **operands) {
    char *numbers = operands[EPD_C8], *moves = operands[operands[EPD_C9] ? EPD_C9 : EPD_C7];
    if (!are_lists(draft, moves, numbers)) {
        draft->opcode = "c0";
        return read_comment(draft, operands[EPD_C0]);
    }
    draft->opcode = operands[EPD_C9] ? "c9" : "c7";
    int points[MOVES_MAX];
    guint count = 0;
    for (const char *word; count < MOVES_MAX && (word = next_word(&numbers));) {
        guint64 number;
        if (!g_ascii_string_to_unsigned(word, 10, 0, SUITE_MAX_POINTS, &number, NULL))
            return UNUSABLE(draft, "bad_table",
                            "c8 holds '%.20s': points are whole numbers from 0 to %d", word,
                            SUITE_MAX_POINTS);
        points[count++] = (int)number;
    }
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

// dm counts before "bm #3".
static int read_mate_claim(const Draft *best, const char *dm) {
    int by_dm = dm ? mate_claim_judge(best->reading, best->item, &best->table, dm) : 0;
    int by_bm = best->mate_distance
                    ? mate_claim_judge(best->reading, best->item, &best->table, best->mate_distance)
                    : 0;
    return by_dm ? by_dm : by_bm;
}

static bool read_solution(const Reading *reading, EpdOperations *operations, SuiteItem *item) {
    Draft best, avoided, draft;
    draft_start(&best, reading, item, "bm");
    draft_start(&avoided, reading, item, "am");
    draft_start(&draft, reading, item, NULL);
    if (!read_move_list(&best, operations->operands[EPD_BM], POINTS_TOP) ||
        !read_move_list(&avoided, operations->operands[EPD_AM], 0) ||
        !read_table(&draft, operations->operands) ||
        !check_avoided(&draft, &best.table, &avoided.table))
        return false;
    item->mate = read_mate_claim(&best, operations->operands[EPD_DM]);
    item->has_points = draft.table.count > 0;
    add_best_moves(&draft, &best.table);
    bool has_solution = operations->operands[EPD_REPLIES]; // in a value table, all may lose
    for (guint i = 0; i < draft.table.count; i++)
        has_solution |= draft.room[i].points != 0;
    if (!has_solution && avoided.table.count &&
        avoided.table.count < (guint)moves_count(&item->position)) {
        draft.table = avoided.table;
        draft.table.unlisted_points = POINTS_TOP;
    } else if (!has_solution && !reading->request->allow_unsolved) {
        if (!item->mate)
            return UNUSABLE(&draft, "no_solution",
                            "no solution: no move earns points by bm, am, dm or a table");
        draft.table.count = 0;
    }
    item->table = draft.table;
    item->table.entries = g_memdup2(draft.table.entries, draft.table.count * sizeof(Entry));
    return true;
}

bool epd_solution_read(const Reading *reading, EpdOperations *operations, SuiteItem *item) {
    static const EpdOpcode lists[] = {EPD_BM, EPD_AM, EPD_C0, EPD_C7, EPD_C8, EPD_C9};
    char *plain[G_N_ELEMENTS(lists)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        char **operand = &operations->operands[lists[i]];
        if (*operand && !g_str_is_ascii(*operand))
            *operand = plain[i] = typography_plain(*operand);
    }
    bool is_usable = read_solution(reading, operations, item);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        operations->operands[lists[i]] = NULL;
        g_free(plain[i]);
    }
    return is_usable;
}
