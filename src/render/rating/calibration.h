// The renderers of what `calibrate` found.
#pragma once

#include "base/fields.h"
#include "rating/calibrate/fit.h"

#include <stdio.h>

void panel_print_text(FILE *stream, const PanelFit *fit);
json_t *panel_to_json(const PanelFit *fit);
// An OutputWriter of a PanelFit: a row a player, which `calibrate --ratings` can read.
bool panel_write_csv(FILE *stream, const void *fit, GError **error);
