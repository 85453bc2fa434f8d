#include "suite/built_in.h"

#include <glib.h>

const BuiltIn *built_in_list(void) {
    static const BuiltIn suites[] = {
        {"fresh", "epd/fresh-v1.epd", "Fresh("},
        {"fresh-v2", "epd/fresh-v2.epd", "Fresh2("},
        {"fresh-ccrl", "epd/fresh-ccrl.epd", "Fresh2("},
        {0},
    };
    return suites;
}

const BuiltIn *built_in_find(const char *name) {
    for (const BuiltIn *suite = built_in_list(); suite->name; suite++)
        if (g_str_equal(name, suite->name))
            return suite;
    return NULL;
}
