// A row of an option table. One table drives parsing, --help, the man page and shell completion;
// it ends with a row whose name is NULL. A parsed value is stored in a JSON object under `name`.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    OPTION_FLAG,    // JSON true
    OPTION_INTEGER, // JSON integer within [min, max]
    OPTION_REAL,    // JSON real within [min, max]
    OPTION_TEXT,    // JSON string
    OPTION_CHOICE,  // JSON string, one of the "a|b|c" in `value_name`
    OPTION_LIST,    // JSON array of strings: the option may be repeated
} OptionType;

typedef struct {
    const char *name; // without the dashes
    OptionType type;
    const char *value_name;
    const char *help; // at most 52 characters, with the default in brackets
    double min, max;
    char letter;
    const char *alias; // a second long name, accepted but not listed
    bool incidental;   // a player option that changes no answer, so it may differ on --resume
    bool unrecorded;   // a player option that stays out of run files
} Option;
