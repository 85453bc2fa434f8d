#include "base/csv/writer.h"

#include "base/text.h"

#include <csv.h>

static bool looks_like_formula(const char *cell) {
    const char *start = cell + strspn(cell, " \n");
    if (!*start || !strchr("=+-@\t\r", *start))
        return false;
    char *end;
    g_ascii_strtod(start, &end);
    return *end != '\0' || end == start;
}

void csv_write_row(FILE *stream, const char *const *cells) {
    for (size_t i = 0; cells[i]; i++) {
        g_autofree char *valid = g_utf8_make_valid(cells[i], -1);
        g_autofree char *cell = g_strconcat(looks_like_formula(valid) ? "'" : "", valid, NULL);
        if (i > 0)
            fputc(',', stream);
        if (strpbrk(cell, ",;\t\"\r\n"))
            csv_fwrite(stream, cell, strlen(cell));
        else
            fputs(cell, stream);
    }
    fputc('\n', stream);
}

static char *cell_of(const json_t *value) {
    if (json_is_string(value) || json_is_null(value))
        return text_line(json_is_null(value) ? "" : json_string_value(value));
    return json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

static void write_members(FILE *stream, json_t *object, bool keys) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        g_ptr_array_add(cells, keys ? g_strdup(key) : cell_of(value));
    }
    g_ptr_array_add(cells, NULL);
    csv_write_row(stream, (const char *const *)cells->pdata);
}

void csv_write_object(FILE *stream, json_t *object, bool with_header) {
    if (with_header)
        write_members(stream, object, true);
    write_members(stream, object, false);
}
