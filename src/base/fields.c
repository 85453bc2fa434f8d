#include "base/fields.h"

#include "base/text.h"

#include <math.h>

bool field_has(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

bool field_flag(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

gint64 field_int(const json_t *object, const char *key, gint64 fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? json_integer_value(value) : fallback;
}

gint64 field_int_within(const json_t *object, const char *key, gint64 least, gint64 most) {
    gint64 value = field_int(object, key, 0);
    return CLAMP(value, least, most);
}

double field_real(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

const char *field_text(const json_t *object, const char *key, const char *fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_string(value) ? json_string_value(value) : fallback;
}

bool fields_check_counts(const json_t *object, const char *const *keys, GError **error) {
    for (; *keys; keys++) {
        const json_t *value = json_object_get(object, *keys);
        if (!value || (json_is_integer(value) && json_integer_value(value) >= 0))
            continue;
        g_autofree char *shown = value_excerpt(value);
        return refuse(error, ERROR_INPUT, "\"%s\" must be a whole number from 0 up, not %s", *keys,
                      shown);
    }
    return true;
}

json_t *value_text(const char *text) {
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *value_texts(const char *const *texts) {
    json_t *array = json_array();
    for (; *texts; texts++)
        json_array_append_new(array, value_text(*texts));
    return array;
}

json_t *value_real(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *value_rounded(double number) {
    return isfinite(number) ? json_integer(llround(number)) : json_null();
}

char *value_excerpt(const json_t *value) {
    size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(12);
    g_autofree char *text = value ? json_dumps(value, flags) : NULL;
    return text_excerpt(text ? text : "not set", 66);
}

void field_set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

void field_set_flag(json_t *object, const char *key, bool flag) {
    field_set(object, key, json_boolean(flag));
}

void field_set_int(json_t *object, const char *key, gint64 number) {
    field_set(object, key, json_integer(number));
}

void field_set_real(json_t *object, const char *key, double number) {
    field_set(object, key, value_real(number));
}

void field_set_text(json_t *object, const char *key, const char *text) {
    field_set(object, key, value_text(text));
}
