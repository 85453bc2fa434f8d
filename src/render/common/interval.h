// An Interval in JSON, in words and in a table.
#pragma once

#include "base/fields.h"
#include "render/common/grid.h"
#include "stats/interval.h"

// Sets `key`, "low" and "high" to what `encode` gives, and returns `json`.
static inline json_t *interval_json(json_t *json, const char *key, Interval interval,
                                    json_t *(*encode)(double)) {
    field_set(json, key, encode(interval.value));
    field_set(json, "low", encode(interval.low));
    field_set(json, "high", encode(interval.high));
    return json;
}

typedef struct {
    char text[48];
} EloRange;

// "1450 to 1620", or the one bound that there is, as in "above 1450". A difference has signs.
static inline EloRange elo_range(Interval elo, bool is_difference) {
    EloRange range;
    long low = lround(elo.low), high = lround(elo.high);
    if (isinf(elo.high))
        g_snprintf(range.text, sizeof range.text, is_difference ? "above %+ld" : "above %ld", low);
    else if (isinf(elo.low))
        g_snprintf(range.text, sizeof range.text, is_difference ? "below %+ld" : "below %ld", high);
    else
        g_snprintf(range.text, sizeof range.text, is_difference ? "%+ld to %+ld" : "%ld to %ld",
                   low, high);
    return range;
}

// Two cells: an Elo after `mark`, and its range.
static inline void grid_elo(Grid *grid, const char *mark, Interval elo) {
    grid_cell(grid, isfinite(elo.value) ? "%s%ld" : "-", mark, lround(elo.value));
    grid_cell(grid, "%s", isnan(elo.value) ? "-" : elo_range(elo, false).text);
}

// Two cells: a percentage and its interval.
static inline void grid_percent(Grid *grid, Interval percent) {
    grid_cell(grid, "%.1f%%", percent.value);
    grid_cell(grid, "%.1f to %.1f", percent.low, percent.high);
}
