#include "run/rules.h"

#include "base/pattern.h"
#include "base/text.h"

#include <math.h>

#define SECONDS "(\\d{1,7}(?:\\.\\d{0,9})?|\\.\\d{1,9})s?"

static double number_of(const char *text) {
    return g_ascii_strtod(text, NULL);
}

bool rules_set_clock(Rules *rules, const char *text, GError **error) {
    static Pattern form = {"(?-i)^(?:(\\d{1,4})/)?(?:(\\d{1,4}):)?" SECONDS "(?: *\\+ *" SECONDS
                           ")?$"};
    g_autofree char *shown = g_strstrip(text_excerpt(text, 60));
    g_auto(GStrv) parts = pattern_groups(&form, shown);
    if (parts) {
        rules->clock_moves = (int)number_of(parts[1]);
        rules->clock_ms = llround(1000 * (60 * number_of(parts[2]) + number_of(parts[3])));
        rules->increment_ms = llround(1000 * number_of(parts[4]));
    }
    return (parts && rules->clock_ms > 0) ||
           refuse(error, ERROR_INPUT,
                  "--clock takes seconds above 0, like 10+0.1, 2:30 or 40/60, not '%s'", shown);
}

static void add_seconds(GString *text, gint64 milliseconds) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text,
                    g_ascii_formatd(digits, sizeof digits, "%.12g", (double)milliseconds / 1000));
}

char *rules_time_control(const Rules *rules) {
    if (!rules->clock_ms)
        return NULL;
    GString *text = g_string_new(NULL);
    if (rules->clock_moves)
        g_string_printf(text, "%d/", rules->clock_moves);
    add_seconds(text, rules->clock_ms);
    if (rules->increment_ms)
        add_seconds(g_string_append_c(text, '+'), rules->increment_ms);
    return g_string_free(text, FALSE);
}
