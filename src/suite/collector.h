// Gathers the positions that readers find into one suite: ids, themes, digest, selection and scale.
#pragma once

#include "base/text_file.h"
#include "suite/findings.h"
#include "suite/suite.h"

// In a table on its way here: whatever the top of the scale turns out to be.
enum { POINTS_TOP = -1 };

typedef struct Collector Collector;

// What a reader works with, for one file.
typedef struct {
    TextFile *file;
    const char *stem; // the file's name without folder and extension
    const SuiteRequest *request;
    Collector *collector;
    Findings *findings;
    bool thorough;    // also look for oddities that change no score
    GArray *comments; // Comment; NULL when they are not wanted
    guint positions;  // collected from this file
} Reading;

// `request` is borrowed. Fails on a bad filter.
Collector *collector_new(const SuiteRequest *request, GError **error);
void collector_free(Collector *collector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collector, collector_free)

// One that goes on by itself from what has been collected so far.
Collector *collector_copy(const Collector *collector);
void collector_swap(Collector *first, Collector *second);

// Takes over what `item` owns. Its id may be NULL. Its theme is `sts_number` if not 0, else
// `group`, else (NULL) the file.
bool collector_add(Reading *reading, SuiteItem *item, int sts_number, const char *group,
                   GError **error);
// Gives the positions of the file that has just been read the top of its tables, which may be 0.
void collector_set_top(const Reading *reading, int top);
// Fills in a new suite, but for its name and is_puzzles.
bool collector_finish(Collector *collector, Suite *suite, GError **error);

// Fails when `count` more positions would be too many for one suite.
bool reading_check_room(const Reading *reading, guint count, GError **error);
// Fails once so many lines are unusable that the file cannot be a suite.
bool reading_check_errors(const Reading *reading, GError **error);
// Takes over `text`. The reader still holds `pending` positions that stand above it.
void reading_keep_comment(const Reading *reading, guint pending, char *text);
// Notes what fen_read repaired.
void reading_note_repairs(const Reading *reading, guint line, unsigned repairs);
