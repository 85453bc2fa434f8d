// Moves a suite's misfiled positions to the STS themes that they fit. An id names its theme, so
// such a line gets a new id and a new place. All else stays as it was typed.
#pragma once

#include "author/check.h"

#include <stdio.h>

// Sets `new_theme` and `new_id` in each misfit that fits some theme.
void refile_choose(Check *check);
// An OutputWriter of such a Check, which has kept its text.
bool refile_write(FILE *stream, const void *check, GError **error);
