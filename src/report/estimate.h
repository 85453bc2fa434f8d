// The estimated Elo of a run and of its themes.
#pragma once

#include "report/summary.h"

// Sets `estimate` in `all` and in each theme, if the summary has a calibration that applies.
void estimate_summary(Summary *summary);
// Fails unless the positions are worth what they were in the summary's calibration.
bool estimate_check_points(const Summary *summary, GError **error);
// "strength", "weakness" or NULL.
const char *estimate_verdict_name(const Estimate *estimate);
