// The renderers of what `calibrate` found.
#pragma once

#include "base/fields.h"
#include "rating/calibration/ladder_fit.h"

#include <stdio.h>

void ladder_print_text(FILE *stream, const LadderFit *fit);
json_t *ladder_to_json(const LadderFit *fit);
// An OutputWriter of a LadderFit: a row a player, which `calibrate --ratings` can read.
bool ladder_write_csv(FILE *stream, const void *fit, GError **error);
