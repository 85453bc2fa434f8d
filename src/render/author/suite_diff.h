// The renderers of the changes between two versions of a suite.
#pragma once

#include "author/suite_diff.h"

#include <stdio.h>

void suite_diff_print_text(FILE *stream, const SuiteDiff *diff);
void suite_diff_print_json(FILE *stream, const SuiteDiff *diff);
