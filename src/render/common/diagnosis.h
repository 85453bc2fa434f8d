// The renderers of what a rating or a comparison found: concepts, weights and defects.
#pragma once

#include "base/fields.h"
#include "rating/concepts/defects.h"
#include "rating/concepts/diagnosis.h"

typedef struct {
    const Diagnosis *diagnosis;
    const Defects *defects; // in a comparison, the second player's
    const Suite *suite;
} Diagnosed;

// Adds a line for each finding, or one that says that there is none.
void diagnosed_add_lines(GStrvBuilder *lines, const Diagnosed *found);
// Sets "concepts", "weights" and "defects".
void diagnosed_add_json(json_t *json, const Diagnosed *found);
// An OutputWriter of a Diagnosed: the clearest positions of each finding, as EPD.
bool diagnosed_write_epd(FILE *stream, const void *found, GError **error);
// These start with a blank line. The first prints nothing without weights.
void diagnosis_print_weights(FILE *stream, const Diagnosis *diagnosis);
void diagnosis_print_choices(FILE *stream, const Diagnosis *diagnosis);
