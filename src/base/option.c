#include "base/option.h"

#include <math.h>

#define FIELD(type) G_STRUCT_MEMBER(type, values, option->offset)

static bool takes_zero(const Option *option) {
    return option->min <= 0;
}

static gint64 integer_of(const Option *option, const void *values) {
    return option->type == OPTION_INT ? FIELD(int) : FIELD(gint64);
}

static void set_integer(const Option *option, void *values, gint64 number) {
    if (option->type == OPTION_INT)
        FIELD(int) = (int)number;
    else
        FIELD(gint64) = number;
}

void options_reset(const Option *options, void *values) {
    for (const Option *option = options; option->name; option++) {
        // An int has no room for OPTION_UNSET.
        g_assert(option->type != OPTION_INT || option->initial || !takes_zero(option));
        if (option->initial)
            option_parse(option, option->initial, values, NULL);
        else if (option->type == OPTION_INT64 && takes_zero(option))
            FIELD(gint64) = OPTION_UNSET;
        else if (option->type == OPTION_REAL && takes_zero(option))
            FIELD(double) = NAN;
    }
}

void options_clear(const Option *options, void *values) {
    for (const Option *option = options; option->name; option++)
        if (option->type == OPTION_LIST)
            g_clear_pointer(&FIELD(const char **), g_free);
}

void option_list_add(const char ***list, const char *text) {
    guint length = option_list_length(*list);
    *list = g_renew(const char *, *list, length + 2);
    (*list)[length] = g_intern_string(text);
    (*list)[length + 1] = NULL;
}

static bool parse_choice(const Option *option, const char *text, void *values, GError **error) {
    g_auto(GStrv) choices = g_strsplit(option->value_name, "|", -1);
    for (char **choice = choices; *choice; choice++) {
        if (g_ascii_strcasecmp(*choice, text) == 0) {
            FIELD(const char *) = g_intern_string(*choice);
            return true;
        }
    }
    return refuse(error, ERROR_INPUT, "--%s takes %s, not '%s'", option->name, option->value_name,
                  text);
}

// A double would round a 64-bit seed; it only serves forms like 2e6.
static bool is_whole(const char *text, double real, gint64 *integer) {
    *integer = fabs(real) < 1e15 ? (gint64)real : 0;
    return real == (double)*integer ||
           g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, integer, NULL);
}

static bool parse_number(const Option *option, const char *text, void *values, GError **error) {
    char *end;
    double real = g_ascii_strtod(text, &end);
    gint64 integer = 0;
    bool is_real = option->type == OPTION_REAL;
    if (end == text || *end || !(real >= option->min && real <= option->max) ||
        !(is_real || is_whole(text, real, &integer)))
        return refuse(error, ERROR_INPUT, "--%s takes a %snumber from %.15g to %.15g, not '%s'",
                      option->name, is_real ? "" : "whole ", option->min, option->max, text);
    if (is_real)
        FIELD(double) = real;
    else
        set_integer(option, values, integer);
    return true;
}

guint option_read_numbers(const char *text, double *numbers, guint most) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    guint count = g_strv_length(parts);
    for (guint i = 0; i < count; i++) {
        char *end;
        double number = g_ascii_strtod(g_strstrip(parts[i]), &end);
        if (i == most || end == parts[i] || *end || !isfinite(number))
            return 0;
        numbers[i] = number;
    }
    return count;
}

bool option_parse(const Option *option, const char *text, void *values, GError **error) {
    if (option->parse)
        return option->parse(text, G_STRUCT_MEMBER_P(values, option->offset), error);
    if (option->type == OPTION_FLAG)
        FIELD(bool) = true;
    else if (option->type == OPTION_LIST)
        option_list_add(&FIELD(const char **), text);
    else if (option->type != OPTION_TEXT)
        return parse_number(option, text, values, error);
    else if (strchr(option->value_name, '|'))
        return parse_choice(option, text, values, error);
    else
        FIELD(const char *) = g_intern_string(text);
    return true;
}

bool option_is_set(const Option *option, const void *values) {
    switch (option->type) {
    case OPTION_FLAG:
        return FIELD(bool);
    case OPTION_REAL:
        return takes_zero(option) ? !isnan(FIELD(double)) : FIELD(double) != 0;
    case OPTION_TEXT:
        return FIELD(const char *);
    case OPTION_LIST:
        return FIELD(const char **);
    default:
        return integer_of(option, values) != (takes_zero(option) ? OPTION_UNSET : 0);
    }
}

char **option_texts(const Option *option, const void *values, const char *real_format) {
    if (option->type == OPTION_LIST && option_is_set(option, values))
        return g_strdupv(FIELD(char **));
    char **texts = g_new0(char *, 2), digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (!option_is_set(option, values))
        return texts;
    if (option->type == OPTION_FLAG || option->type == OPTION_TEXT)
        *texts = g_strdup(option->type == OPTION_FLAG ? "true" : FIELD(const char *));
    else if (option->type == OPTION_REAL)
        *texts = g_strdup(g_ascii_formatd(digits, sizeof digits, real_format, FIELD(double)));
    else
        *texts = g_strdup_printf("%" G_GINT64_FORMAT, integer_of(option, values));
    return texts;
}

bool option_is_same(const Option *option, const void *values, const void *other_values) {
    g_autoptr(json_t) one = option_to_json(option, values),
                      other = option_to_json(option, other_values);
    return one == other || json_equal(one, other);
}

void option_copy(const Option *option, const void *from, void *values) {
    g_autoptr(json_t) json = option_to_json(option, from);
    option_from_json(option, json, values);
}

char *option_excerpt(const Option *option, const void *values) {
    g_autoptr(json_t) json = option_to_json(option, values);
    return value_excerpt(json);
}

json_t *option_to_json(const Option *option, const void *values) {
    if (!option_is_set(option, values))
        return NULL;
    switch (option->type) {
    case OPTION_FLAG:
        return json_true();
    case OPTION_REAL:
        return json_real(FIELD(double));
    case OPTION_TEXT:
        return value_text(FIELD(const char *));
    case OPTION_LIST:
        return value_texts(FIELD(const char **));
    default:
        return json_integer(integer_of(option, values));
    }
}

void option_from_json(const Option *option, const json_t *json, void *values) {
    bool is_integer = option->type == OPTION_INT || option->type == OPTION_INT64;
    if (option->type == OPTION_FLAG && json_is_true(json))
        FIELD(bool) = true;
    else if (option->type == OPTION_REAL && json_is_number(json))
        FIELD(double) = json_number_value(json);
    else if (option->type == OPTION_TEXT && json_is_string(json))
        FIELD(const char *) = g_intern_string(json_string_value(json));
    else if (is_integer && json_is_integer(json))
        set_integer(option, values, json_integer_value(json));
    for (size_t i = 0; option->type == OPTION_LIST && i < json_array_size(json); i++)
        if (json_is_string(json_array_get(json, i)))
            option_list_add(&FIELD(const char **), json_string_value(json_array_get(json, i)));
}
