// What differs between two versions of a suite, position by position.
#pragma once

#include "suite/suite.h"

typedef enum {
    CHANGE_ADDED,
    CHANGE_DROPPED,
    CHANGE_REFILED,
    CHANGE_RENAMED,   // within its theme
    CHANGE_BEST_MOVE, // or the moves to avoid, the distance to mate, or a puzzle's line
    CHANGE_POINTS,    // while the best moves stay
    CHANGE_KIND_COUNT,
} ChangeKind;

typedef struct {
    const SuiteItem *was, *is; // NULL where that version lacks the position
} SuiteChange;

typedef struct {
    Suite *old, *new;
    GArray *changes[CHANGE_KIND_COUNT]; // SuiteChange, in file order; a position may be in several
    guint unchanged;
} SuiteDiff;

// The request's filter keeps the positions that have a matching id in either version.
SuiteDiff *suite_diff_load(const char *old_source, const char *new_source,
                           const SuiteRequest *request, GError **error);
void suite_diff_free(SuiteDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SuiteDiff, suite_diff_free)
