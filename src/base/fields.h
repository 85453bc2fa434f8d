// Typed access to the members of a jansson object, for the code that reads or writes JSON. A getter
// gives its fallback when the object is NULL or the member is missing or of another type; strings
// are borrowed from the object.
#pragma once

#include "base/error.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

bool field_has(const json_t *object, const char *key);
bool field_flag(const json_t *object, const char *key);
gint64 field_int(const json_t *object, const char *key, gint64 fallback);
// 0 when it is missing, and then brought within the bounds.
gint64 field_int_within(const json_t *object, const char *key, gint64 least, gint64 most);
double field_real(const json_t *object, const char *key, double fallback);
const char *field_text(const json_t *object, const char *key, const char *fallback);

// Fails unless each of these members that is there is a whole number, and none is negative. `keys`
// is NULL-terminated.
bool fields_check_counts(const json_t *object, const char *const *keys, GError **error);

// New references. Outside text is made valid UTF-8; NULL, NaN and infinity become JSON null.
json_t *value_text(const char *text);
json_t *value_texts(const char *const *texts);
json_t *value_real(double number);
json_t *value_rounded(double number);

// A value as a message quotes it; "not set" for NULL. Newly allocated.
char *value_excerpt(const json_t *value);

// `field_set` takes over `value`.
void field_set(json_t *object, const char *key, json_t *value);
void field_set_flag(json_t *object, const char *key, bool flag);
void field_set_int(json_t *object, const char *key, gint64 number);
void field_set_real(json_t *object, const char *key, double number);
void field_set_text(json_t *object, const char *key, const char *text);
