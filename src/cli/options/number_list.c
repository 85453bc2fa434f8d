#include "cli/options/number_list.h"

#include <math.h>

guint number_list_read(const char *text, double *numbers, guint most) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count; i++) {
        char *end;
        double number = g_ascii_strtod(g_strstrip(parts[i]), &end);
        if (i == most || end == parts[i] || *end || !isfinite(number))
            return 0;
        numbers[i] = number;
    }
    return count;
}
