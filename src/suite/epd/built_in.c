#include "suite/epd/built_in.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "suite/themes/names.h"

#include <string.h>

// Cuts off the text between `opening` and the next `closing`, and all before it; NULL without one.
static char *next_operand(char **rest, const char *opening, const char *closing) {
    char *start = strstr(*rest, opening);
    if (!start)
        return NULL;
    start += strlen(opening);
    *rest = strstr(start, closing);
    *(*rest)++ = '\0';
    return start;
}

static int number_of(const char *digits) {
    int number = 0;
    while (*digits)
        number = 10 * number + *digits++ - '0';
    return number;
}

// From coordinates, or "-" for none.
static Move move_of(const char *text) {
    if (*text == '-')
        return MOVE_NONE;
    return move_new(square_at(text[0] - 'a', text[1] - '1'),
                    square_at(text[2] - 'a', text[3] - '1'),
                    text[4] ? piece_from_letter(g_ascii_toupper(text[4])) : NO_PIECE);
}

static PointTable table_of(char *moves, char *points, char *replies) {
    Entry entries[MOVES_MAX];
    guint count = 0;
    while (*moves)
        entries[count++] =
            (Entry){move_of(text_next_word(&moves)), number_of(text_next_word(&points)),
                    replies ? move_of(text_next_word(&replies)) : MOVE_NONE};
    return (PointTable){g_memdup2(entries, count * sizeof(Entry)), count};
}

static SuiteItem item_of(char *line, guint number) {
    SuiteItem item = {.line = number, .has_points = true};
    fen_read((const char **)&line, &item.position, NULL, NULL);
    item.id = g_strdup(next_operand(&line, " id \"", "\""));
    char *points = next_operand(&line, " c8 \"", "\""),
         *moves = next_operand(&line, " c9 \"", "\"");
    const char *halfmove_clock = next_operand(&line, " hmvc ", ";");
    if (halfmove_clock) {
        item.position.halfmove_clock = number_of(halfmove_clock);
        item.position.fullmove = number_of(next_operand(&line, " fmvn ", ";"));
    }
    char *replies = next_operand(&line, " Replies \"", "\"");
    item.table = table_of(moves, points, replies);
    item.has_values = replies;
    item.history = g_strdup(next_operand(&line, " History \"", "\""));
    return item;
}

bool epd_read_built_in(Reading *reading, GError **error) {
    TextFile *file = reading->file;
    int top = 0;
    while (text_file_next_line(file, NULL) && !file->ended) {
        SuiteItem item = item_of(file->line->str, file->line_number);
        top = MAX(top, item.has_values ? VALUE_MAX : point_table_top(&item.table));
        int sts_number = theme_sts_number(item.id);
        g_autofree char *group = sts_number ? NULL : theme_group(item.id);
        if (!collector_add(reading, &item, sts_number, group, error))
            return false;
    }
    collector_set_top(reading, top);
    return true;
}
