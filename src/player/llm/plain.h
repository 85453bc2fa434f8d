// Rewrites a model's text so that its moves are in plain notation and nothing else looks like one.
#pragma once

#include <glib.h>

// `text` without what is inside <think> and similar blocks. Newly allocated.
GString *plain_without_thoughts(const char *text);
// Turns figurines, typographic marks and moves in words into SAN, and removes FENs.
void plain_rewrite(GString *text);
