#include "suite/points.h"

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

int points_scale_of(const Suite *suite) {
    int top = 0;
    for (guint i = 0; suite && i < suite->items->len; i++)
        top = MAX(top, suite_item(suite, i)->max_points);
    return top > 1 ? top : 100;
}
