// What the CCRL Blitz list would give an engine, from a whole run under the standard conditions.
#pragma once

#include "rating/elo/estimate.h"
#include "rating/summary/effort.h"

// All zeros for any other run.
typedef struct {
    Estimate estimate; // but its interval is one of 90%
    // The time that the engine typically took, at the speed that the machine had meanwhile, as a
    // share of the standard time. The estimate includes the correction for that.
    double time_share, correction;
    guint forfeits; // see estimate_forfeits
} CcrlEstimate;

CcrlEstimate ccrl_estimate_of(const RatingRun *run, const Score *score, const RunEffort *effort);
// Adds a sentence for each thing that moved the figure of a --ccrl run, or kept it from having one.
void ccrl_add_notes(GStrvBuilder *notes, const RatingRun *run, const CcrlEstimate *ccrl);
