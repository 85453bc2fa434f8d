// The oddities of a suite that show only in its tables or between its lines.
#pragma once

#include "suite/findings.h"
#include "suite/suite.h"
#include "suite/theme_rules.h"

// Adds warnings for tied tops, flat and short tables, and repeated positions and ids.
void suite_audit(const Suite *suite, Findings *findings);

// The STS themes whose rule fits any best move of `item`.
ThemeSet suite_item_fitting_themes(const SuiteItem *item);
