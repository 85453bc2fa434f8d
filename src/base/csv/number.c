// Numbers as spreadsheets write them. "1,000" has a value by both readings.
#include "base/csv/reader.h"

#include "base/pattern.h"

#include <math.h>
#include <string.h>

bool csv_number_is_absent(const char *cell) {
    static Pattern blank = {"\\A(?:(?:-|–|—|−)+|#?n/?a)\\z"};
    return !*cell || (!g_ascii_isdigit(cell[strlen(cell) - 1]) && pattern_occurs(&blank, cell));
}

double csv_number_decimal(const char *cell) {
    // Spares a copy for each of a million puzzles.
    if (*cell && strlen(cell) < 16 && !cell[strspn(cell, "0123456789")])
        return g_ascii_strtod(cell, NULL);
    g_autoptr(GString) plain = g_string_new(cell);
    g_string_replace(plain, "−", "-", 1);
    g_string_replace(plain, "–", "-", 1);
    char *end;
    double number = g_ascii_strtod(g_strdelimit(plain->str, ",", '.'), &end);
    return end > plain->str && !*end && isfinite(number) ? number : NAN;
}

double csv_number_grouped(const char *cell) {
    static Pattern grouped = {"\\A((?:[-+]|−|–)?[1-9]\\d{0,2}([., ']|’|\u202f|\u2009)\\d{3}"
                              "(?:\\2\\d{3})*)((?!\\2)[.,]\\d+)?\\z"};
    g_auto(GStrv) parts = strlen(cell) > 4 ? pattern_groups(&grouped, cell) : NULL;
    if (!parts)
        return NAN;
    g_autoptr(GString) plain = g_string_new(parts[1]);
    g_string_replace(plain, parts[2], "", 0);
    return csv_number_decimal(g_string_append(plain, parts[3])->str);
}
