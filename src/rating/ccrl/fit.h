// The fit behind --ccrl, done again from the measurements for `calibrate --ccrl` to show.
#pragma once

#include "rating/calibration/ladder_fit.h"

// Fills the empty `ladder`, which the result borrows.
LadderFit *ccrl_fit(Ladder *ladder, GError **error);
