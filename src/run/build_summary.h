// What a build changed against its input suite.
#pragma once

#include "run/build.h"

// The object that `build --json` prints; a new reference.
json_t *build_summary(const Suite *suite, const GArray *plan, const BuildRules *rules);
