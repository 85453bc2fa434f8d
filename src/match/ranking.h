// The players of a match on one Elo scale.
#pragma once

#include "match/summary.h"

// Sets the summary's `ranking`, `scale` and `rated`, and its players' `rating`, from its pairings
// and anchors. Two players without an anchor need no ranking, and get none.
void match_rank(MatchSummary *summary, bool is_ladder);
