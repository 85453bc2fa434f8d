// Guesses what a mistyped word meant.
#pragma once

#include <glib.h>

// The nearest of `names` (borrowed strings), or NULL when none is near.
const char *suggest(const char *typed, const GPtrArray *names);
