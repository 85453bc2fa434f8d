// The summary of a build (see run/build_summary.h) as text.
#pragma once

#include "base/fields.h"

#include <stdio.h>

void build_text_write(FILE *stream, const json_t *summary);
