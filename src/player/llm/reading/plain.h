// Rewrites a model's text so that its moves are in plain notation and nothing else looks like one.
#pragma once

#include <glib.h>

// Turns figurines, typographic marks and moves in words into SAN, and removes FENs.
void plain_rewrite(GString *text);
