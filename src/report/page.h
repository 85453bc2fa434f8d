// The self-contained HTML page of any report. The page holds the report's JSON as data, and the
// script in report/page/ draws it.
#pragma once

#include "report/summary.h"

// `view` is "rating", "comparison", "match" or "leaderboard". `report` is borrowed.
bool page_write(const char *path, const char *view, json_t *report, GError **error);

// What the "rating" view draws: rating_to_json with the conditions and the answers.
json_t *page_rating_json(const Summary *summary);
