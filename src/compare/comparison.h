// Two players' games, their results paired by position, and what their difference comes to.
#pragma once

#include "compare/games.h"
#include "compare/search_shift.h"
#include "rating/concepts/diagnosis.h"
#include "rating/summary/run_files.h"

typedef struct {
    const Theme *theme;
    double first_percent, second_percent;
    Difference difference;
} ThemeDifference;

typedef struct {
    Summary *sides[2]; // of the paired positions alone
    Difference difference;
    double detectable_percent; // the true difference that such a run finds four times in five
    Duel games;
    PairedVerdict verdict; // of the games, or else of the points where they can be trusted
    SearchShift search;
    Diagnosis diagnosis;
    GArray *themes;                     // ThemeDifference
    GArray *regressions, *improvements; // Pair, by the share of points and then evaluation_lost
    guint planned;                      // positions that a finished run has; 0 for separate runs
    bool early_stop, stopped_early, is_complete;
    bool is_identical; // both gave the same answer in every position
    Repeats repeats;   // of both
    char **warnings;   // sentences
} Comparison;

// Takes over both runs, on failure too. They are separate runs of `rate`, or the two of one run of
// `compare`. `calibration` is as for summary_new.
Comparison *comparison_new(RatingRun *first, RatingRun *second, const Calibration *calibration,
                           GError **error);
// The same from one run file of `compare`, when `second_path` is NULL, or else from two of `rate`.
Comparison *comparison_load(const char *path, const char *second_path, const Rescoring *rescoring,
                            bool keep_transcripts, GError **error);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

// Why --fail-on-regression fails; NULL when it passes.
const char *comparison_regression(const Comparison *comparison);
