// What an engine says about itself when it starts: its name, options and xboard features.
#pragma once

#include "base/error.h"

enum { DECLARATION_MAX_ENTRIES = 10000 };

typedef enum { KNOB_TEXT, KNOB_SPIN, KNOB_CHECK, KNOB_COMBO, KNOB_BUTTON } KnobType;

// An option of the engine; "option" alone is taken by the command line's.
typedef struct {
    char *name;
    KnobType type;
    char *initial;
    gint64 min, max;
    GPtrArray *choices;
} Knob;

typedef struct {
    char *name;           // NULL when it gave none
    GPtrArray *knobs;     // Knob
    GHashTable *features; // xboard: name to value
} Declaration;

Declaration *declaration_new(void);
void declaration_free(Declaration *declaration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Declaration, declaration_free)

// The new knob belongs to the declaration. `type` is the protocol's word for it, such as "spin".
Knob *declaration_add(Declaration *declaration, const char *name, const char *type);
// Ignores letter case. NULL when there is none.
const Knob *declaration_find(const Declaration *declaration, const char *name);
bool declaration_has_feature(const Declaration *declaration, const char *name, bool by_default);

// Checks a user's "NAME=VALUE" and gives its knob and the value as the engine spells it, newly
// allocated; a check box's is "true" or "false".
const Knob *declaration_resolve(const Declaration *declaration, const char *assignment,
                                char **value, GError **error);
