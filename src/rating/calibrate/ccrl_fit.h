// The fit behind --ccrl, done again from the measurements for `calibrate --ccrl` to show.
#pragma once

#include "rating/calibrate/fit.h"

// Fills the empty `panel`, which the result borrows.
PanelFit *ccrl_fit(Panel *panel, GError **error);
