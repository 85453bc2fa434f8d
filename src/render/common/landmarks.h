// The landmarks around an Elo, in text and in JSON.
#pragma once

#include "base/fields.h"
#include "rating/summary/landmarks.h"

#include <stdio.h>

// A line, unless there are none.
void landmarks_print(FILE *stream, Landmarks near);
json_t *landmark_json(const Landmark *landmark);
json_t *landmarks_json(Landmarks near);
