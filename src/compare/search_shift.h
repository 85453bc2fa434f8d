// How the second engine's searches differ from the first's in the same positions.
#pragma once

#include "rating/concepts/difference.h"
#include "rating/concepts/pairs.h"

// Means over the positions in which both reported the figure; NaN where there are none.
typedef struct {
    guint positions;
    double depth, score; // in plies, and in centipawns for the side to move
    double nodes_percent, time_percent, speed_percent;
} SearchChange;

typedef enum { CHANGE_UNKNOWN, CHANGE_OF_SEARCH, CHANGE_OF_EVALUATION } ShiftKind;

// All positions, those of each side to move, and those of each phase.
enum { SHIFT_ALL, SHIFT_SIDE, SHIFT_PHASE = SHIFT_SIDE + 2, SHIFT_GROUPS = SHIFT_PHASE + 3 };

typedef struct {
    SearchChange of[SHIFT_GROUPS];
    double evaluated_otherwise; // see weights_changed_share
    ShiftKind kind;
    bool is_of_engines;
} SearchShift;

// `pairs` holds the Pairs of the two runs.
SearchShift search_shift_of(const RatingRun *first, const RatingRun *second, const GArray *pairs);
// "all", "white", "black", "opening", "middlegame" or "endgame".
const char *search_group_name(guint group);
// The verdict of the points without games: none where games could well go the other way.
PairedVerdict search_shift_trusted_verdict(const SearchShift *shift, const Difference *points);
