// The runs of successive builds, and the steps between them that are more than noise.
#pragma once

#include "rating/concepts/diagnosis.h"
#include "rating/summary/run_files.h"

// A build against an earlier one. Its verdicts allow for all the tests of the history.
typedef struct {
    Difference score;
    Preference concepts[CONCEPT_COUNT];
    ConceptVerdict verdicts[CONCEPT_COUNT];
} Contrast;

typedef struct {
    Summary *summary;     // its run has no results left, to save memory
    Contrast to_previous; // all zeros in the first build
    Contrast to_first;    // likewise; the verdicts of only the last build count
} HistoryBuild;

typedef struct {
    guint from, to; // indexes of builds: neighbours, or the first and the last
    const Contrast *contrast;
    char *sentence;
} HistoryStep;

typedef struct {
    GArray *builds;            // HistoryBuild, at least two
    GArray *steps;             // HistoryStep, in order, between neighbours
    HistoryStep drift;         // what differs from first to last without any step; or all zeros
    double detectable_percent; // the median of the steps in score that are seen four times in five
    char **notes;              // sentences
} History;

// The builds are in the order of `paths`, which is as for run_files_each.
History *history_load(char *const *paths, const Rescoring *rescoring, GError **error);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

static inline const HistoryBuild *history_build(const History *history, guint index) {
    return &g_array_index(history->builds, HistoryBuild, index);
}
