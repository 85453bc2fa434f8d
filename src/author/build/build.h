// Makes a suite's point tables from analysis, and tells how they differ from the old ones.
#pragma once

#include "author/build/evaluations.h"
#include "suite/points.h"

#include <stdio.h>

typedef struct {
    int max_points; // 0 takes the suite's, or makes value tables from --multipv all
    int min_gap;    // centipawns by which the best move must lead the second
    Rounding rounding;
    bool drops_decided;      // leave out positions in which the move no longer matters
    const char *merges_into; // the suite's one source, whose other lines stay; or NULL
} BuildRules;

typedef enum {
    BUILD_KEPT,
    BUILD_NO_ANALYSIS,
    BUILD_SMALL_GAP,
    BUILD_DECIDED,
    BUILD_FATE_COUNT
} BuildFate;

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

typedef struct {
    guint input, best_changed;
    guint fates[BUILD_FATE_COUNT];
} BuildCounts;

typedef struct {
    const Suite *suite;
    BuildRules rules;
    bool has_values; // it makes value tables
    Evaluations *evaluations;
    Built *positions; // one for each of the suite's items
    BuildCounts all, *themes;
    guint unused; // analysed positions that the suite lacks
} Build;

// `analyses` is NULL-terminated: see evaluations_read. Unless `partial`, every position needs one.
// `suite` must outlive the result.
Build *build_new(const Suite *suite, char *const *analyses, const BuildRules *rules, bool partial,
                 GError **error);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

// An OutputWriter of the kept positions as EPD, with the suite's comments.
bool build_write(FILE *stream, const void *build, GError **error);
// One of the suite's own file, in which only the lines of analysed positions change.
bool build_write_merged(FILE *stream, const void *build, GError **error);

static inline Move built_best_move(const Built *built) {
    return g_array_index(built->evaluation->lines, Line, 0).pv[0];
}
