// A match's summary as JSON. docs/games.md lists the keys.
#pragma once

#include "report/match_summary.h"

json_t *match_json(const MatchSummary *summary);
