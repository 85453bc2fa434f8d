// A match's summary for the terminal.
#pragma once

#include "report/match_summary.h"

#include <stdio.h>

void match_text(FILE *out, const MatchSummary *summary);
