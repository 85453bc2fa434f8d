#include "cli/options/suggest.h"

#include <string.h>

enum { MAX_LENGTH = 40 };

// Insertions, deletions, replacements and swaps of neighbours.
static size_t edit_distance(const char *first, const char *second) {
    size_t rows = MIN(strlen(first), MAX_LENGTH), columns = MIN(strlen(second), MAX_LENGTH);
    size_t cost[MAX_LENGTH + 1][MAX_LENGTH + 1] = {0};
    for (size_t row = 0; row <= rows; row++) {
        for (size_t column = 0; column <= columns; column++) {
            if (row == 0 || column == 0) {
                cost[row][column] = row + column;
                continue;
            }
            size_t best = MIN(cost[row - 1][column], cost[row][column - 1]) + 1;
            best = MIN(best, cost[row - 1][column - 1] + (first[row - 1] != second[column - 1]));
            if (row > 1 && column > 1 && first[row - 1] == second[column - 2] &&
                first[row - 2] == second[column - 1])
                best = MIN(best, cost[row - 2][column - 2] + 1);
            cost[row][column] = best;
        }
    }
    return cost[rows][columns];
}

const char *suggest(const char *typed, const GPtrArray *names) {
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    size_t length = strlen(lower), least = MIN(length / 3, 3) + 1;
    const char *nearest = NULL;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t distance = edit_distance(lower, name);
        if (length >= 3 && (g_str_has_prefix(name, lower) || g_str_has_prefix(lower, name)))
            distance = MIN(distance, 1 + (length > 5));
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}
