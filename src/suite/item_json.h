// Suites as run files describe them. A record holds its whole position and table, so that a run
// can be reported without the suite.
#pragma once

#include "base/fields.h"
#include "suite/suite.h"

// New objects. The plan is what tells one selection of one suite from another.
json_t *suite_plan_json(const Suite *suite);
json_t *suite_about_json(const Suite *suite);
// A suite with the name, digest and themes that a run's header holds, and no items.
Suite *suite_from_header(const json_t *header);

// "id" and "fen".
json_t *suite_item_identity_json(const SuiteItem *item);
// Those, the theme and the points.
json_t *suite_item_to_json(const SuiteItem *item);
// The caller clears `item`, on failure too.
bool suite_item_from_json(const json_t *json, const Suite *suite, SuiteItem *item, GError **error);
