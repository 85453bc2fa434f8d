#include "chess/clock.h"

#include "base/pattern.h"
#include "base/text.h"

#include <math.h>

#define SECONDS "(\\d{1,7}(?:\\.\\d*)?|\\.\\d+)s?"

static double number_of(const char *text) {
    return g_ascii_strtod(text, NULL);
}

static bool is_rounded(double seconds) {
    return fabs(1000 * seconds - round(1000 * seconds)) > 1e-5;
}

// Scripts scale clocks by a machine's speed. Below 10 ms, rounding would make another clock of it.
static bool is_too_fine(double seconds) {
    return seconds > 0 && seconds < 0.01 && (seconds < 0.001 || is_rounded(seconds));
}

bool clock_parse(const char *text, Clock *clock, GError **error) {
    static Pattern form = {"(?-i)\\A\\s*(?:(\\d{1,4})/)?(?:(\\d{1,4}):)?" SECONDS
                           "(?:\\s*\\+\\s*" SECONDS ")?\\s*\\z"};
    g_autofree char *shown = g_strstrip(text_excerpt(text, 60));
    g_auto(GStrv) parts = pattern_groups(&form, text);
    double minutes = parts ? number_of(parts[2]) : 0, seconds = parts ? number_of(parts[3]) : 0;
    double increment = parts ? number_of(parts[4]) : 0;
    if (!parts || minutes + seconds == 0 || is_too_fine(seconds) || is_too_fine(increment))
        return refuse(error, ERROR_INPUT,
                      "--clock takes seconds above 0 with up to three decimals, like 10+0.1, 2:30 "
                      "or 40/60, not '%s'",
                      shown);
    // In PGN, "40/7200:3600" and "40/300:30" are two periods.
    if ((minutes > 0 && seconds >= 60) || (*parts[1] && minutes >= 60 && seconds > 0))
        return refuse(error, ERROR_INPUT,
                      "--clock takes one period, and the colon in '%s' may start a second. Write "
                      "the time in seconds, like 40/5400+30",
                      shown);
    if (is_rounded(seconds) || is_rounded(increment))
        g_warning("--clock %s is rounded to milliseconds", shown);
    *clock = (Clock){llround(1000 * (60 * minutes + seconds)), llround(1000 * increment),
                     (int)number_of(parts[1])};
    return true;
}

static void add_seconds(GString *text, gint64 milliseconds) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text,
                    g_ascii_formatd(digits, sizeof digits, "%.12g", (double)milliseconds / 1000));
}

char *clock_format(const Clock *clock) {
    GString *text = g_string_new(NULL);
    if (clock->moves)
        g_string_printf(text, "%d/", clock->moves);
    add_seconds(text, clock->time_ms);
    if (clock->increment_ms)
        add_seconds(g_string_append_c(text, '+'), clock->increment_ms);
    return g_string_free(text, FALSE);
}
