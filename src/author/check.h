// What is wrong or odd in a suite: on its lines, in its tables, between its lines, and in its
// themes.
#pragma once

#include "suite/findings.h"
#include "suite/suite.h"
#include "suite/themes/rules.h"

#include <stdio.h>

// A position whose best move does not fit the rule of its STS theme.
typedef struct {
    const SuiteItem *item;
    ThemeSet fits;
    int new_theme; // see refile_choose; 0 where it stays
    char *new_id;
    guint new_place; // the line that it moves behind
} Misfit;

typedef struct {
    char *name; // printable
    Suite *suite;
    Findings *findings;
    guint *positions, *fitting; // by theme
    GArray *misfits;            // Misfit; NULL unless the rules were tried
    GString *text;              // of the file, with CHECK_TO_REFILE; else NULL
    bool is_refiled;
    guint moved; // misfits with a new theme
} Check;

typedef enum { CHECK_LINES, CHECK_THEMES, CHECK_TO_REFILE } CheckDepth;

// NULL only when `source` cannot be read at all.
Check *check_new(const char *source, CheckDepth depth, GError **error);
void check_free(Check *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)

// Adds warnings for tied tops, flat and short tables, and repeated positions and ids.
void suite_audit(const Suite *suite, Findings *findings);
// The STS themes that `rules`, from themes/rules.h, give to any best move of `item`.
ThemeSet suite_item_themes(const SuiteItem *item, ThemeSet (*rules)(const Position *, Move));

// Sets `new_theme` and `new_id` in each misfit that fits some theme.
void refile_choose(Check *check);
// An OutputWriter of such a Check, which has kept its text.
bool refile_write(FILE *stream, const void *check, GError **error);
