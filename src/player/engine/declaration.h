// What an engine says about itself when it starts: its name, options and xboard features.
#pragma once

#include "base/error.h"

enum { DECLARATION_MAX_ENTRIES = 10000 };

typedef enum {
    ENGINE_OPTION_TEXT,
    ENGINE_OPTION_SPIN,
    ENGINE_OPTION_CHECK,
    ENGINE_OPTION_COMBO,
    ENGINE_OPTION_BUTTON
} EngineOptionType;

// An option of the engine; "option" alone is taken by the command line's.
typedef struct {
    char *name;
    EngineOptionType type;
    char *initial;
    gint64 min, max;
    GPtrArray *choices;
} EngineOption;

typedef struct {
    char *name;           // NULL when it gave none
    GPtrArray *options;   // EngineOption
    GHashTable *features; // xboard: name to value
} Declaration;

Declaration *declaration_new(void);
void declaration_free(Declaration *declaration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Declaration, declaration_free)

// The new option belongs to the declaration. `type` is the protocol's word for it, such as "spin".
EngineOption *declaration_add(Declaration *declaration, const char *name, const char *type);
// Ignores letter case. NULL when there is none.
const EngineOption *declaration_find(const Declaration *declaration, const char *name);
bool declaration_has_feature(const Declaration *declaration, const char *name, bool by_default);

// Checks a user's "NAME=VALUE" and gives its option and the value as the engine spells it, newly
// allocated; a check box's is "true" or "false".
const EngineOption *declaration_resolve(const Declaration *declaration, const char *assignment,
                                        char **value, GError **error);
