// What --dry-run shows.
#pragma once

#include "rating/run/forecast.h"

#include <stdio.h>

void forecast_print_text(FILE *stream, const Forecast *forecast);
// A new reference.
json_t *forecast_to_json(const Forecast *forecast);
