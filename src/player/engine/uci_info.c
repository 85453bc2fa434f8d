#include "player/engine/uci_info.h"

#include "base/text.h"
#include "chess/moves.h"
#include "chess/notation.h"

enum { MAX_DEPTH = 10000, STALE_PLIES = 2, ITERATIONS_KEPT = 3 };

// Each array of Line holds a first move once, in the order of the latest reports.
struct UciInfo {
    const Position *position;
    guint wanted;
    int depth;       // the greatest so far
    GArray *current; // at that depth
    GArray *latest;  // at any depth
    GQueue whole;    // the last earlier iterations that had all their lines, the deepest first
};

static GArray *lines_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Line));
}

UciInfo *uci_info_new(const Position *position, int multipv) {
    UciInfo *info = g_new0(UciInfo, 1);
    info->position = position;
    if (multipv > 0) {
        info->wanted = (guint)MIN(multipv, moves_count(position));
        info->current = lines_new();
        info->latest = lines_new();
    }
    return info;
}

void uci_info_free(UciInfo *info) {
    g_clear_pointer(&info->current, g_array_unref);
    g_queue_clear_full(&info->whole, (GDestroyNotify)g_array_unref);
    g_clear_pointer(&info->latest, g_array_unref);
    g_free(info);
}

static void replace_line(GArray *lines, const Line *line) {
    for (guint i = 0; i < lines->len; i++)
        if (g_array_index(lines, Line, i).pv[0] == line->pv[0])
            g_array_remove_index(lines, i);
    g_array_append_val(lines, *line);
}

static void keep_line(UciInfo *info, const Line *line) {
    if (line->depth > info->depth) {
        if (info->current->len >= info->wanted)
            g_queue_push_head(&info->whole, g_array_copy(info->current));
        if (info->whole.length > ITERATIONS_KEPT)
            g_array_unref(g_queue_pop_tail(&info->whole));
        g_array_set_size(info->current, 0);
        info->depth = line->depth;
    }
    if (line->depth == info->depth)
        replace_line(info->current, line);
    replace_line(info->latest, line);
}

static gint64 read_number(char **text, gint64 least, gint64 most) {
    gint64 number = g_ascii_strtoll(text_next_word(text), NULL, 10);
    return CLAMP(number, least, most);
}

// Reads moves while they are legal, and returns the word after them.
static char *read_variation(const Position *start, char **text, Line *line) {
    Position position = *start;
    char *word;
    Move move;
    while (move_parse(&position, word = text_next_word(text), &move) == MOVE_PARSED) {
        if (line->length < LINE_MAX_PLIES)
            line->pv[line->length++] = move;
        position = position_after(&position, move);
    }
    return word;
}

// Reads the number after "cp" or "mate"; false when there is none.
static bool read_score(const char *unit, char **text, int *score) {
    enum { MOST_MOVES = SCORE_MATE - SCORE_MATE_BOUND, MOST_CP = SCORE_MATE_BOUND - 1 };
    char *word = text_next_word(text), *end;
    gint64 number = g_ascii_strtoll(word, &end, 10);
    int moves = (int)CLAMP(number, -MOST_MOVES, MOST_MOVES);
    *score = g_str_equal(unit, "cp") ? (int)CLAMP(number, -MOST_CP, MOST_CP)
             : moves > 0             ? SCORE_MATE - moves
                                     : -SCORE_MATE - moves;
    return end > word;
}

// Undoes text_next_word.
static char *rejoined(char *start, const char *end) {
    for (char *at = start; at && at < end; at++)
        if (!*at)
            *at = ' ';
    return start;
}

// An engine prints a hundred words for a move, and most differ in their first letter.
static bool is(const char *word, const char *keyword) {
    return *word == *keyword && strcmp(word, keyword) == 0;
}

Thought uci_info_read(UciInfo *info, char *text, Answer *answer) {
    Line line = {.depth = answer->depth};
    bool scored = false, bound = false, first = true;
    char *pv = NULL;
    for (char *word = text_next_word(&text); *word && !is(word, "string");) {
        if (is(word, "pv") && info->wanted) {
            line.length = 0;
            word = read_variation(info->position, &text, &line);
            continue;
        }
        if (is(word, "pv")) {
            pv = text;
        } else if (is(word, "depth")) {
            line.depth = (int)read_number(&text, 0, MAX_DEPTH);
        } else if (is(word, "nodes")) {
            answer->nodes = read_number(&text, 0, (gint64)1 << 50);
        } else if (is(word, "multipv")) {
            first = read_number(&text, 0, MOVES_MAX) <= 1;
        } else if (is(word, "cp") || is(word, "mate")) {
            scored = read_score(word, &text, &line.score);
        } else if (is(word, "lowerbound") || is(word, "upperbound")) {
            bound = true;
        }
        word = text_next_word(&text);
    }
    answer->depth = MAX(answer->depth, line.depth);
    if (scored && !bound && first) {
        answer->score = line.score;
        answer->has_score = true;
    }
    if (scored && !bound && line.length > 0)
        keep_line(info, &line);
    return (Thought){first ? rejoined(pv, text) : NULL, bound, {.depth = line.depth}};
}

static int by_score(gconstpointer first, gconstpointer second) {
    return ((const Line *)second)->score - ((const Line *)first)->score;
}

static int by_depth(gconstpointer first, gconstpointer second) {
    int deeper = ((const Line *)second)->depth - ((const Line *)first)->depth;
    return deeper ? deeper : by_score(first, second);
}

// A move that is not among the lines is at least as far behind as the last of them.
static int distance_behind(const GArray *lines, Move move) {
    int best = -SCORE_MATE, own = SCORE_MATE;
    bool is_listed = false;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        best = MAX(best, line->score);
        if (!is_listed)
            own = line->pv[0] == move ? line->score : MIN(own, line->score);
        is_listed = is_listed || line->pv[0] == move;
    }
    return best - own;
}

static void note_trailing(const UciInfo *info, Line *best) {
    for (const GList *link = info->whole.head; link; link = link->next) {
        int earlier = best->depth - g_array_index((GArray *)link->data, Line, 0).depth;
        if (earlier > 0 && earlier < ITERATIONS_KEPT)
            best->trailed = MAX(best->trailed, distance_behind(link->data, best->pv[0]));
    }
}

GArray *uci_info_lines(const UciInfo *info) {
    GArray *lines, *whole = info->whole.head ? info->whole.head->data : NULL;
    if (info->current->len >= info->wanted) {
        lines = g_array_copy(info->current);
    } else if (info->whole.head &&
               g_array_index(whole, Line, 0).depth >= info->depth - STALE_PLIES) {
        lines = g_array_copy(whole);
    } else {
        // Some engines give each line its own depth, so that no iteration is ever whole.
        lines = g_array_copy(info->latest);
        g_array_sort(lines, by_depth);
        g_array_set_size(lines, MIN(lines->len, info->wanted));
    }
    g_array_sort(lines, by_score); // stable: equal scores keep the engine's order
    if (lines->len > 0)
        note_trailing(info, &g_array_index(lines, Line, 0));
    return g_array_set_size(lines, MIN(lines->len, info->wanted));
}
