// An Interval in JSON and in a table.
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

// Two cells: an Elo after `mark`, and its interval or its one bound.
static inline void grid_elo(Grid *grid, const char *mark, Interval elo) {
    grid_cell(grid, isfinite(elo.value) ? "%s%ld" : "-", mark, lround(elo.value));
    if (isinf(elo.value))
        grid_cell(grid, elo.value > 0 ? "above %ld" : "below %ld",
                  lround(elo.value > 0 ? elo.low : elo.high));
    else
        grid_cell(grid, isnan(elo.value) ? "-" : "%ld to %ld", lround(elo.low), lround(elo.high));
}
