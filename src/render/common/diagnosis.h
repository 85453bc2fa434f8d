// The renderers of the concepts in a comparison or a rating.
#pragma once

#include "rating/concepts/diagnosis.h"

#include <stdio.h>

void diagnosis_print_table(FILE *stream, const Diagnosis *diagnosis);
// The sentence of a concept that has a verdict. Newly allocated.
char *diagnosis_finding_text(const ConceptDifference *found);
// A sentence for each finding.
void diagnosis_print_findings(FILE *stream, const Diagnosis *diagnosis);
// A sentence on the concepts that could not be tested, if there are any.
void diagnosis_print_untested(FILE *stream, const Diagnosis *diagnosis);
// Both, or that a comparison has no finding.
void diagnosis_print_answer(FILE *stream, const Diagnosis *diagnosis);
// The array "concepts". `suite` has the themes of the examples.
json_t *diagnosis_to_json(const Diagnosis *diagnosis, const Suite *suite);
