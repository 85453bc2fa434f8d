#include "base/text.h"

#include <stdbool.h>
#include <string.h>

static char *without_controls(const char *text, const char *kept) {
    const char *plain = text;
    while (g_ascii_isprint(*plain))
        plain++;
    if (!*plain)
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean unsafe = g_unichar_iscntrl(character) && !strchr(kept, *at);
        g_string_append_unichar(clean, unsafe ? ' ' : character);
    }
    return g_string_free(clean, FALSE);
}

char *text_line(const char *text) {
    return without_controls(text, "");
}

char *text_block(const char *text) {
    return without_controls(text, "\n\t");
}

char *text_excerpt(const char *text, long length) {
    g_autofree char *line = text_line(text);
    if (g_utf8_strlen(line, -1) <= length)
        return g_steal_pointer(&line);
    *g_utf8_offset_to_pointer(line, length) = '\0';
    return g_strconcat(line, "…", NULL);
}

char *text_quoted(const char *text) {
    g_autofree char *line = text_line(text);
    GString *quoted = g_string_new(line);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(quoted, '"'), '"'), FALSE);
}

char *text_next_word(char **text) {
    char *word = *text;
    while (*word == ' ' || *word == '\t')
        word++;
    char *end = word;
    while (*end && *end != ' ' && *end != '\t')
        end++;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

char *text_write_number(char *out, gint64 number) {
    char digits[sizeof "-9223372036854775808"] = {0}, *first = digits + sizeof digits - 1;
    gint64 rest = number;
    do {
        *--first = (char)('0' + ABS(rest % 10));
    } while (rest /= 10);
    if (number < 0)
        *--first = '-';
    return g_stpcpy(out, first);
}

char *text_from_latin1(const char *text) {
    return g_utf8_validate(text, -1, NULL)
               ? NULL
               : g_convert(text, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
}

void text_list_add(GStrvBuilder *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add(list, text);
}
