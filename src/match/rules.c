#include "match/rules.h"

#include "base/pattern.h"
#include "base/text.h"

#include <math.h>

#define SECONDS "(\\d{1,7}(?:\\.\\d{0,9})?|\\.\\d{1,9})s?"

static double number_of(const char *text) {
    return g_ascii_strtod(text, NULL);
}

bool clock_parse(const char *text, void *field, GError **error) {
    Clock *clock = field;
    static Pattern form = {"(?-i)^(?:(\\d{1,4})/)?(?:(\\d{1,4}):)?" SECONDS "(?: *\\+ *" SECONDS
                           ")?$"};
    g_autofree char *shown = g_strstrip(text_excerpt(text, 60));
    g_auto(GStrv) parts = pattern_groups(&form, shown);
    if (parts) {
        clock->moves = (int)number_of(parts[1]);
        clock->time_ms = llround(1000 * (60 * number_of(parts[2]) + number_of(parts[3])));
        clock->increment_ms = llround(1000 * number_of(parts[4]));
    }
    return (parts && clock->time_ms > 0) ||
           refuse(error, ERROR_INPUT,
                  "--clock takes seconds above 0, like 10+0.1, 2:30 or 40/60, not '%s'", shown);
}

static void add_seconds(GString *text, gint64 milliseconds) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text,
                    g_ascii_formatd(digits, sizeof digits, "%.12g", (double)milliseconds / 1000));
}

char *rules_time_control(const Rules *rules) {
    if (!rules->clock.time_ms)
        return NULL;
    GString *text = g_string_new(NULL);
    if (rules->clock.moves)
        g_string_printf(text, "%d/", rules->clock.moves);
    add_seconds(text, rules->clock.time_ms);
    if (rules->clock.increment_ms)
        add_seconds(g_string_append_c(text, '+'), rules->clock.increment_ms);
    return g_string_free(text, FALSE);
}
