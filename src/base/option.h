// Options. Each is declared once, in a list that ends with {0}, and has a field in a plain struct.
// Parsing, --help, the man page, completion, the check on outputs and what run files store all
// follow from the declaration.
//
// An option that was not given holds its `initial` value. Without one it holds false, NULL or 0;
// but where 0 is in its range, OPTION_UNSET or NaN. Texts live as long as the program.
#pragma once

#include "base/error.h"
#include "base/fields.h"

#include <stddef.h>

#define OPTION_UNSET G_MININT64

typedef enum {
    OPTION_FLAG,
    OPTION_INT,
    OPTION_INT64,
    OPTION_REAL,
    OPTION_TEXT,   // a choice, when its `value_name` is "a|b|c"
    OPTION_LIST,   // NULL-terminated, or NULL: the option may be repeated
    OPTION_STRUCT, // filled by the option's own `parse`
} OptionType;

// An option's type and offset, from its field.
// clang-format off
#define OPTION_FIELD(Struct, field)                                                                \
    _Generic(((Struct *)0)->field, bool: OPTION_FLAG, int: OPTION_INT, guint: OPTION_INT,          \
             gint64: OPTION_INT64, guint64: OPTION_INT64, double: OPTION_REAL,                     \
             const char *: OPTION_TEXT, const char **: OPTION_LIST, default: OPTION_STRUCT),       \
    offsetof(Struct, field)
// clang-format on

// FILE_NEW is for output_create.
typedef enum { FILE_NONE, FILE_READ, FILE_RUN, FILE_APPENDED, FILE_REPLACED, FILE_NEW } FileUse;

// How a run file keeps a player's option.
typedef enum {
    STORED_SETTING,    // it decides answers, so --resume needs the same value
    STORED_INCIDENTAL, // it may differ on --resume
    STORED_NEVER,      // it may hold a secret
} Storage;

typedef struct {
    const char *name; // without the dashes
    OptionType type;
    size_t offset;
    const char *value_name;
    const char *help; // at most 70 characters with the default, which `initial` adds in brackets
    double min, max;
    const char *initial; // as it would be typed
    bool (*parse)(const char *text, void *field, GError **error);
    const char *heading; // its group in --help, and that of the options after it in its list
    char letter;
    const char *alias; // a second long name, accepted but not listed
    const char *needs; // the option without which this one is refused
    // It does nothing, and gets a warning, without the first or beside any of the second.
    const char *serves, *yields_to[2];
    bool for_engines; // a player option that other players ignore
    bool is_limit;    // a player option that limits a search
    FileUse file;
    char **(*files_in)(const char *text); // where its text is more than a path; a new list
    const char *in_folder; // where it names a folder: the pattern of the files there that it uses
    const char *shares;    // the option that may name the file which this one appends to
    unsigned reports;      // the kinds of stored run that it applies to: see cli/command.h
    Storage stored;
} Option;

// `values` is the struct that the options have their fields in.
void options_reset(const Option *options, void *values);
// Frees the lists.
void options_clear(const Option *options, void *values);

// `text` is NULL for a flag.
bool option_parse(const Option *option, const char *text, void *values, GError **error);
void option_list_add(const char ***list, const char *text);
// How many numbers a value such as "600,4" holds; 0 if there are over `most`, or anything else.
guint option_read_numbers(const char *text, double *numbers, guint most);

// The rest does not take an OPTION_STRUCT.
bool option_is_set(const Option *option, const void *values);
// The value, or each element of a list, as text, with reals in printf's `real_format`. Empty when
// it is not set. Freed with g_strfreev.
char **option_texts(const Option *option, const void *values, const char *real_format);

bool option_is_same(const Option *option, const void *values, const void *other_values);
// Into an option that is not set.
void option_copy(const Option *option, const void *from, void *values);
// As a message quotes it. Newly allocated.
char *option_excerpt(const Option *option, const void *values);

// A new reference, or NULL when it is not set.
json_t *option_to_json(const Option *option, const void *values);
// Leaves the field as it is when `json` is NULL or of another type.
void option_from_json(const Option *option, const json_t *json, void *values);

static inline gint64 option_or(gint64 value, gint64 fallback) {
    return value == OPTION_UNSET ? fallback : value;
}

static inline guint option_list_length(const char *const *list) {
    return list ? g_strv_length((char **)list) : 0;
}
