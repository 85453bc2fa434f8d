// Finds each position of one run among those of another. Two positions are partners when they ask
// the same question: one board, with the same points for each move.
#pragma once

#include "suite/suite.h"

typedef struct Partners Partners;

// Takes over `items`, an array of SuiteItem pointers. The items are borrowed.
Partners *partners_new(GPtrArray *items);
void partners_free(Partners *partners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Partners, partners_free)

// The index of a partner that has not been taken yet, or -1. Of several, it is the one with `id`,
// which may be NULL, and else the first.
int partners_take(Partners *partners, const SuiteItem *item, const char *id);
