// Suites as run files describe them. A record holds its whole position and table, so that a run
// can be reported without the suite.
#pragma once

#include "base/fields.h"
#include "suite/suite.h"

// New objects. The plan is what tells one selection of one suite from another.
json_t *suite_plan_json(const Suite *suite);
json_t *suite_about_json(const Suite *suite);
// A suite with the name, digest and themes that those two hold, and no items.
Suite *suite_from_json(const json_t *plan, const json_t *about);

json_t *suite_item_to_json(const SuiteItem *item);
// The caller clears `item`, on failure too.
bool suite_item_from_json(const json_t *json, const Suite *suite, SuiteItem *item, GError **error);
