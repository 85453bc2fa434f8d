// Finds a position of one suite or run in another suite.
#pragma once

#include "suite/suite.h"

// A set that holds copies; freed with g_hash_table_unref.
GHashTable *position_set_new(void);
// False when it was there already.
bool position_set_add(GHashTable *set, const Position *position);

typedef struct SuiteIndex SuiteIndex;

// `suite` must outlive the index.
SuiteIndex *suite_index_new(const Suite *suite);
void suite_index_free(SuiteIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SuiteIndex, suite_index_free)

// The item with that position and id, else the first with that position, else NULL. STS has some
// positions twice, with different tables.
const SuiteItem *suite_index_find(const SuiteIndex *index, const SuiteItem *wanted);
