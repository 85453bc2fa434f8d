// What `check` found in a suite: one JSON object, and the text made from it.
#pragma once

#include "base/fields.h"
#include "suite/findings.h"
#include "suite/suite.h"

#include <stdio.h>

// `with_rules` adds how well each STS theme's best moves fit its rule. A new reference.
json_t *check_report_json(const Suite *suite, const char *source, const Findings *findings,
                          bool with_rules);
void check_report_write(FILE *stream, const json_t *report);
