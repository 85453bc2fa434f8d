// The renderers of the list of named suites.
#pragma once

#include "base/fields.h"
#include "suite/catalogue.h"

#include <stdio.h>

typedef struct {
    Published published; // without a URL when it is built in
    const char *path;    // of a sound copy, or NULL
} NamedSuite;

// `suites` holds NamedSuite.
void suites_print_text(FILE *stream, const GArray *suites);
json_t *suites_to_json(const GArray *suites);
