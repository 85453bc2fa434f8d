// The self-contained HTML page of any report. The page holds the report's JSON as data, and the
// script in render/page/ draws it.
#pragma once

#include "base/error.h"
#include "base/fields.h"

// A browser opens this many at once; a puzzle run may have millions.
enum { PAGE_MAX_POSITIONS = 20000 };

// What `json` adds to a page.
size_t page_bytes_of(const json_t *json);

// `view` is "rating", "review", "comparison", "match", "leaderboard" or "history". Takes over
// `report`.
bool page_write(const char *path, const char *view, json_t *report, GError **error);
