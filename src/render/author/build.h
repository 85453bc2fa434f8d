// The renderers of what a build changed against its input suite. `output` is the file it wrote.
#pragma once

#include "author/build/build.h"
#include "base/fields.h"

void build_print_text(FILE *stream, const Build *build, const char *output);
json_t *build_to_json(const Build *build, const char *output);
// Warns of the first tables that are flattened.
void build_warn(const Build *build);
