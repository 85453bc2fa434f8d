// The suites that this project mined, which are compiled into the program.
#pragma once

#define DEFAULT_SUITE "fresh"

typedef struct {
    const char *name;      // "fresh"
    const char *resource;  // its path in the source tree
    const char *id_prefix; // how its ids start
} BuiltIn;

// Ends with an entry whose name is NULL.
const BuiltIn *built_in_list(void);
// The entry called `name`, or NULL.
const BuiltIn *built_in_find(const char *name);
