// The regular expression of --filter, which chooses positions by their ids.
#pragma once

#include "base/error.h"

typedef struct IdFilter IdFilter;

// A NULL pattern passes every id.
IdFilter *id_filter_new(const char *pattern, GError **error);
void id_filter_free(IdFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IdFilter, id_filter_free)

bool id_filter_passes(IdFilter *filter, const char *id);
