// What is wrong or odd in a suite: on its lines, in its tables, between its lines, and in its
// themes.
#pragma once

#include "suite/findings.h"
#include "suite/suite.h"
#include "suite/theme_rules.h"

// A position whose best move does not fit the rule of its STS theme.
typedef struct {
    const SuiteItem *item;
    ThemeSet fits;
} Misfit;

typedef struct {
    char *name; // printable
    Suite *suite;
    Findings *findings;
    guint *positions, *fitting; // by theme
    GArray *misfits;            // Misfit; NULL unless the rules were tried
} Check;

// NULL only when `source` cannot be read at all.
Check *check_new(const char *source, bool with_rules, GError **error);
void check_free(Check *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Check, check_free)

// Adds warnings for tied tops, flat and short tables, and repeated positions and ids.
void suite_audit(const Suite *suite, Findings *findings);
// The STS themes whose rule fits any best move of `item`.
ThemeSet suite_item_fitting_themes(const SuiteItem *item);
