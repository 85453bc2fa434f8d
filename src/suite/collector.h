// Gathers the positions that readers find into one suite: ids, themes, digest, selection and scale.
#pragma once

#include "base/text_file.h"
#include "suite/findings.h"
#include "suite/request.h"
#include "suite/suite.h"

// In a table on its way here: whatever the top of the scale turns out to be.
enum { POINTS_TOP = -1 };

typedef struct Collector Collector;

// What a reader works with, for one file.
typedef struct {
    TextFile *file;
    const char *stem; // the file's name without folder and extension
    Collector *collector;
    Findings *findings;
    bool thorough; // also look for oddities that change no score
    bool allow_unsolved;
    guint positions; // collected from this file
} Reading;

// `request` is borrowed. Fails on a bad filter.
Collector *collector_new(const SuiteRequest *request, GError **error);
void collector_free(Collector *collector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collector, collector_free)

// Takes over what `item` owns. Its id may be NULL; its max_points is the top of its file's tables,
// or 0. Its theme is `sts_number` if not 0, else `group`, else (NULL) the file.
bool collector_add(Reading *reading, SuiteItem *item, int sts_number, const char *group,
                   GError **error);
// The suite, without its name, published_as and is_puzzles.
Suite *collector_finish(Collector *collector, GError **error);

// Fails once so many lines are unusable that the file cannot be a suite.
bool reading_check_errors(const Reading *reading, GError **error);
// Notes the castling or en passant rights that fen_read dropped.
void reading_note_repairs(const Reading *reading, guint line, unsigned repairs);
