// The engines of the CCRL Blitz list that were measured under the standard conditions.
#pragma once

#include "rating/calibrate/fit.h"

// Fills the empty `panel` with them, and fits it. epd/calibration/fresh-ccrl.json holds that fit.
// The result borrows the panel.
PanelFit *ccrl_fit(Panel *panel, GError **error);
