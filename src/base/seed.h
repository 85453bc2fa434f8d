// Reproducible randomness: each task derives its own seed, so no result depends on scheduling.
// Stored runs and mined suites rely on these values never changing.
#pragma once

#include <glib.h>

// A well-mixed seed for part `index` of whatever `seed` stands for.
guint64 seed_derive(guint64 seed, guint64 index);
guint64 seed_derive_text(guint64 seed, const char *text);

// A generator for many draws; the caller frees it.
GRand *seed_generator(guint64 seed);
