// Makes a suite's point tables from analysis, and tells how they differ from the old ones.
#pragma once

#include "run/evaluations.h"
#include "suite/points.h"

#include <stdio.h>

typedef struct {
    int max_points;
    int min_gap; // centipawns by which the best move must lead the second
    Rounding rounding;
} BuildRules;

typedef enum { BUILD_KEPT, BUILD_NO_ANALYSIS, BUILD_SMALL_GAP } BuildFate;

typedef enum {
    FLATTENED_BY_NOTHING,
    FLATTENED_BY_MATE,     // one end of the scale is so far off that other moves earn alike
    FLATTENED_BY_EQUALITY, // every move gets 1 point
} Flattening;

// What becomes of one position. Borrows from the suite and the evaluations.
typedef struct {
    const SuiteItem *item;
    const Evaluation *evaluation; // NULL with BUILD_NO_ANALYSIS
    BuildFate fate;
    int gap; // 0 when only one move was analysed
    Flattening flattening;
    bool best_changed; // kept, and the new best move was not a best move before
} Built;

// One Built for each of the suite's items; freed with g_array_unref.
GArray *build_plan(const Suite *suite, Evaluations *evaluations, const BuildRules *rules);
// How many analysed positions `plan` has no use for.
guint build_count_unused(const GArray *plan, Evaluations *evaluations);
// Writes the kept positions as EPD.
void build_write(FILE *stream, const GArray *plan, const BuildRules *rules);

static inline Move built_best_move(const Built *built) {
    return g_array_index(built->evaluation->lines, Line, 0).pv[0];
}
