// Finds each position of one run among those of another. Two positions are partners when they ask
// the same question: one board, with the same points for each move.
#pragma once

#include "suite/suite.h"

typedef struct ItemLookup ItemLookup;

// Takes over `items`, an array of SuiteItem pointers. The items are borrowed.
ItemLookup *item_lookup_new(GPtrArray *items);
void item_lookup_free(ItemLookup *partners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ItemLookup, item_lookup_free)

// The index of a partner that has not been taken yet, or -1. Of several, it is the one with `id`,
// which may be NULL, and else the first.
int item_lookup_take(ItemLookup *partners, const SuiteItem *item, const char *id);
