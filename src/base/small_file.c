#include "base/small_file.h"

#include "base/text_file.h"

enum { MAX_BYTES = 1 << 20 };

char *small_file_read(const char *path, GError **error) {
    g_autoptr(TextFile) file = text_file_open(path, error);
    if (!file)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    while (file->length) {
        if (g_string_append_len(text, file->chunk, (gssize)file->length)->len > MAX_BYTES)
            return refuse_null(error, ERROR_INPUT, "%s is over the limit of 1 MiB", file->name);
        if (!text_file_advance(file, error))
            return NULL;
    }
    if (!g_utf8_validate(text->str, (gssize)text->len, NULL))
        return refuse_null(error, ERROR_INPUT, "%s is not UTF-8 text; save it as that", file->name);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_strchomp(g_strdelimit(g_string_free(g_steal_pointer(&text), FALSE), "\r", '\n'));
}
