// Known ratings for the players of games that have been played already.
#pragma once

#include "match/summary.h"

// Ranks the players again. Each of `assignments`, which may be NULL, is "NAME=ELO", and replaces
// any --elo that a run file has for that player.
bool match_anchor(MatchSummary *summary, const char *const *assignments, GError **error);
