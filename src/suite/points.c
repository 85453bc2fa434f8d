#include "suite/points.h"

#include "base/text.h"
#include "chess/moves.h"
#include "chess/notation.h"

#include <math.h>

PointTable points_from_lines(const Line *lines, guint count, int max_points, Rounding rounding) {
    PointTable table = {g_new(Entry, count), count};
    int lowest = lines[count - 1].score;
    double range = fmax(lines[0].score - lowest, 0.001);
    for (guint i = 0; i < count; i++) {
        double exact = (double)(lines[i].score - lowest) * (max_points - 1) / range + 1;
        double points = rounding == ROUNDING_DOWN ? floor(exact) : nearbyint(exact);
        table.entries[i] = (Entry){lines[i].pv[0], (int)points};
    }
    return table;
}

int points_value_of(int score) {
    if (score_is_mate(score))
        return score > 0 ? VALUE_MAX : 0;
    // Lichess's curve of winning chances.
    long value = lround(VALUE_MAX / (1 + exp(-0.00368 * score)));
    return (int)CLAMP(value, 1, VALUE_MAX - 1);
}

PointTable points_as_values(const Line *lines, guint count) {
    PointTable table = {g_new(Entry, count), count};
    for (guint i = 0; i < count; i++)
        table.entries[i] = (Entry){lines[i].pv[0], points_value_of(lines[i].score),
                                   lines[i].length > 1 ? lines[i].pv[1] : MOVE_NONE};
    return table;
}

char *points_replies_text(const PointTable *table) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < table->count; i++) {
        Move reply = table->entries[i].reply;
        g_string_append(i ? g_string_append_c(text, ' ') : text,
                        reply ? move_coordinates(reply).text : "-");
    }
    return g_string_free(text, FALSE);
}

bool points_read_replies(SuiteItem *item, const char *replies, GError **error) {
    const PointTable *table = &item->table;
    guint legal = (guint)moves_count(&item->position);
    if (table->count != legal || point_table_top(table) > VALUE_MAX)
        return refuse(error, ERROR_INPUT,
                      "a value table gives each of the %u legal moves up to %d points", legal,
                      VALUE_MAX);
    g_autofree char *text = g_strdup(replies);
    char *rest = text;
    for (guint i = 0; i <= legal; i++) {
        const char *word = text_next_word(&rest);
        if (!*word != (i == legal))
            return refuse(error, ERROR_INPUT, "give each of the %u moves one reply, or -", legal);
        if (!*word || g_str_equal(word, "-"))
            continue;
        Position after = position_after(&item->position, table->entries[i].move);
        if (!move_read(&after, word, &table->entries[i].reply, error))
            return false;
    }
    item->max_points = VALUE_MAX;
    item->has_values = true;
    return true;
}

int points_scale_of(const Suite *suite) {
    int top = 0;
    for (guint i = 0; suite && i < suite->items->len; i++)
        top = MAX(top, suite_item(suite, i)->max_points);
    return top > 1 ? top : 100;
}
