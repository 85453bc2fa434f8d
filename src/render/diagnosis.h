// The renderers of the concepts in a comparison.
#pragma once

#include "rating/diagnosis.h"

#include <stdio.h>

void diagnosis_print_table(FILE *stream, const Diagnosis *diagnosis);
// The sentence of a concept that has a verdict. Newly allocated.
char *diagnosis_finding_text(const ConceptDifference *found);
// A sentence for each finding, and one on what could not be tested.
void diagnosis_print_findings(FILE *stream, const Diagnosis *diagnosis);
// The array "concepts". `suite` has the themes of the examples.
json_t *diagnosis_to_json(const Diagnosis *diagnosis, const Suite *suite);
