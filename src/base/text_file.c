#include "base/text_file.h"

#include "base/text.h"

#include <glib/gstdio.h>
#include <string.h>

enum { WARNINGS_SHOWN = 5 };

// Not a test for UTF-8, because public suites have Latin-1 names and a NUL at each line's end.
static bool is_binary(const TextFile *file) {
    size_t length = MIN(file->length, 1024), controls = 0;
    for (size_t i = 0; i < length; i++)
        controls += g_ascii_iscntrl(file->chunk[i]) && !g_ascii_isspace(file->chunk[i]);
    return controls > 8 && controls > length / 12;
}

bool text_file_advance(TextFile *file, GError **error) {
    file->chunk = file->buffer;
    if (file->stream) {
        file->length = fread(file->buffer, 1, TEXT_CHUNK_BYTES, file->stream);
    } else {
        file->length = MIN(file->unread_length, TEXT_CHUNK_BYTES);
        if (file->length)
            memcpy(file->buffer, file->unread, file->length);
        file->unread += file->length;
        file->unread_length -= file->length;
    }
    file->buffer[file->length] = '\0';
    return !file->stream || !ferror(file->stream) || refuse_to_read(error, file->name);
}

static TextFile *start(FILE *stream, const char *bytes, size_t length, const char *name,
                       GError **error) {
    g_autoptr(TextFile) file = g_new0(TextFile, 1);
    file->stream = stream;
    file->unread = bytes;
    file->unread_length = length;
    file->name = g_strdup(name);
    if (!text_file_advance(file, error))
        return NULL;
    if (is_binary(file))
        return refuse_null(error, ERROR_INPUT,
                           "%s is not a text file in UTF-8. If it is compressed, unpack it; if it "
                           "is UTF-16 or a workbook, save it as UTF-8 text or CSV",
                           name);
    size_t mark = text_mark_length(file->chunk);
    file->chunk += mark;
    file->length -= mark;
    return g_steal_pointer(&file);
}

TextFile *text_file_of_stdin(GError **error) {
    return start(stdin, NULL, 0, "stdin", error);
}

TextFile *text_file_of_bytes(const char *bytes, size_t length, const char *name, GError **error) {
    return start(NULL, bytes, length, name, error);
}

TextFile *text_file_open(const char *path, GError **error) {
    FILE *stream = g_fopen(path, "rb");
    return stream || refuse_to_read(error, path) ? start(stream, NULL, 0, path, error) : NULL;
}

void text_file_free(TextFile *file) {
    if (!file)
        return;
    if (file->stream && file->stream != stdin)
        fclose(file->stream);
    g_free(file->name);
    g_free(file);
}

void text_file_warn(TextFile *file, guint line, const char *format, ...) {
    if (file->warnings > WARNINGS_SHOWN)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (file->warnings++ < WARNINGS_SHOWN)
        g_warning("%s:%u: %s", file->name, line, message);
    else
        g_warning("%s: further warnings about its lines are not shown", file->name);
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
