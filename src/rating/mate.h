// Judges an engine's mate score, and the line that comes with it, by a suite's distance to mate.
#pragma once

#include "suite/suite.h"

typedef enum {
    MATE_UNCLAIMED,
    MATE_FALSE, // for the wrong side, or its own line refutes it
    MATE_FOUND, // but it is longer than the suite's
    MATE_BEST,
} MateVerdict;

// `pv` may be NULL or stop short of the mate. An item without a distance to mate has no claims.
MateVerdict mate_verdict(const SuiteItem *item, int score, const char *pv);
// "false", "found" or "best"; NULL for no claim.
const char *mate_verdict_name(MateVerdict verdict);
