// Judges an engine's mate score, and the line that comes with it, by a suite's distance to mate.
#pragma once

#include "suite/suite.h"

typedef enum {
    MATE_UNCLAIMED,
    MATE_FALSE, // for the wrong side, or its own line or the move played refutes it
    MATE_FOUND, // but it is longer than the suite's
    MATE_BEST,
} MateVerdict;

// `pv` may be NULL or stop short of the mate. An item without a distance to mate has no claims.
MateVerdict mate_verdict(const SuiteItem *item, int score, const char *pv);
// The same for the move that was played, which must keep the mate.
MateVerdict mate_verdict_on_move(const SuiteItem *item, int score, const char *pv, Move played);
// Whether a search shows that the move mates as soon as the item says.
bool mate_is_proven(const SuiteItem *item, Move played);
// Whether no move can earn the item's points without a score.
bool mate_needs_score(const SuiteItem *item);
// "false", "found" or "best"; NULL for no claim.
const char *mate_verdict_name(MateVerdict verdict);
