#include "base/text_file.h"

#include <errno.h>
#include <string.h>

static bool is_binary(const TextFile *file) {
    size_t length = MIN(file->length, 1024), controls = 0;
    for (size_t i = 0; i < length; i++)
        controls += g_ascii_iscntrl(file->chunk[i]) && !g_ascii_isspace(file->chunk[i]);
    return controls > 8 && controls > length / 12;
}

static bool check_is_text(const TextFile *file, GError **error) {
    static const char *const archives[] = {"\x1f\x8b", "\x28\xb5\x2f\xfd", "\xfd\x37zXZ", "BZh9",
                                           "7z\xbc\xaf"};
    const char *head = file->chunk;
    for (size_t i = 0; i < G_N_ELEMENTS(archives); i++)
        if (g_str_has_prefix(head, archives[i]))
            return refuse(error, ERROR_INPUT, "%s is compressed: unpack it first", file->name);
    if (g_str_has_prefix(head, "PK\x03\x04"))
        return refuse(error, ERROR_INPUT,
                      "%s is compressed (a zip file or a workbook): unpack it, or save it as CSV",
                      file->name);
    if (g_str_has_prefix(head, "\xff\xfe") || g_str_has_prefix(head, "\xfe\xff") ||
        (file->length >= 4 && !head[0] == !head[2] && !head[1] == !head[3] && !head[0] != !head[1]))
        return refuse(error, ERROR_INPUT, "%s is UTF-16: save it as UTF-8", file->name);
    return !is_binary(file) || refuse(error, ERROR_INPUT, "%s is not a text file", file->name);
}

bool text_file_advance(TextFile *file, GError **error) {
    file->chunk = file->buffer;
    file->length = fread(file->buffer, 1, TEXT_CHUNK_BYTES, file->stream);
    file->buffer[file->length] = '\0';
    return !ferror(file->stream) ||
           refuse(error, ERROR_INPUT, "cannot read %s: %s", file->name, g_strerror(errno));
}

TextFile *text_file_wrap(FILE *stream, const char *name, GError **error) {
    g_autoptr(TextFile) file = g_new0(TextFile, 1);
    file->stream = stream;
    file->name = g_strdup(name);
    if (!text_file_advance(file, error) || !check_is_text(file, error))
        return NULL;
    if (g_str_has_prefix(file->chunk, "\xef\xbb\xbf")) {
        file->chunk += 3;
        file->length -= 3;
    }
    return g_steal_pointer(&file);
}

TextFile *text_file_adopt(FILE *stream, const char *name, GError **error) {
    if (!stream)
        return refuse_null(error, ERROR_INPUT, "cannot read %s: %s", name, g_strerror(errno));
    TextFile *file = text_file_wrap(stream, name, error);
    if (file)
        file->owns_stream = true;
    else
        fclose(stream);
    return file;
}

TextFile *text_file_open(const char *path, GError **error) {
    return text_file_adopt(fopen(path, "re"), path, error);
}

void text_file_free(TextFile *file) {
    if (!file)
        return;
    if (file->owns_stream)
        fclose(file->stream);
    g_free(file->name);
    g_free(file);
}

char **text_file_peek(const TextFile *file, guint count) {
    GPtrArray *lines = g_ptr_array_new();
    for (size_t at = 0; at < file->length && lines->len < count;) {
        size_t length = strcspn(file->chunk + at, "\r\n");
        g_autofree char *line = g_strndup(file->chunk + at, length);
        if (*g_strstrip(line) && *line != '#')
            g_ptr_array_add(lines, g_steal_pointer(&line));
        at += length + 1;
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}
