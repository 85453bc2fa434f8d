#include "base/text_file.h"

#include "base/resource.h"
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

static bool refill(TextFile *file, GError **error) {
    file->chunk = file->buffer;
    if (file->stream) {
        // The reader of exact lines seeks, and then needs little.
        size_t size = file->is_exact ? TEXT_CHUNK_BYTES / 8 : TEXT_CHUNK_BYTES;
        file->length = fread(file->buffer, 1, size, file->stream);
    } else if (file->read) {
        file->length = file->read(file->buffer, TEXT_CHUNK_BYTES);
    } else if (file->bytes < file->bytes_end) {
        file->length = MIN((size_t)(file->bytes_end - file->bytes), TEXT_CHUNK_BYTES);
        memcpy(file->buffer, file->bytes, file->length);
        file->bytes += file->length;
    }
    file->buffer[file->length] = '\0';
    return !file->stream || !ferror(file->stream) || refuse_to_read(error, file->name);
}

static void skip(TextFile *file, size_t length) {
    file->chunk += length;
    file->length -= length;
}

TextFile *text_file_new(const char *name) {
    TextFile *file = g_new0(TextFile, 1);
    file->name = g_strdup(name);
    file->max_bytes = LINE_MAX_BYTES;
    file->line = g_string_new(NULL);
    return file;
}

static TextFile *start(FILE *stream, const char *bytes, const char *end, const char *name,
                       GError **error) {
    g_autoptr(TextFile) file = text_file_new(name);
    file->stream = stream;
    file->bytes = bytes;
    file->bytes_end = end;
    if (!refill(file, error))
        return NULL;
    if (is_binary(file))
        return refuse_null(error, ERROR_INPUT,
                           "%s is not a text file in UTF-8. If it is compressed, unpack it; if it "
                           "is UTF-16 or a workbook, save it as UTF-8 text or CSV",
                           name);
    skip(file, text_mark_length(file->chunk));
    return g_steal_pointer(&file);
}

TextFile *text_file_of_stdin(GError **error) {
    return start(stdin, NULL, NULL, "stdin", error);
}

TextFile *text_file_of_bytes(const char *bytes, size_t length, const char *name, GError **error) {
    return start(NULL, bytes, bytes + length, name, error);
}

TextFile *text_file_of_resource(const char *path, const char *name) {
    gsize size;
    const char *text = resource_text(path, &size);
    return text_file_of_bytes(text, size, name, NULL);
}

TextFile *text_file_open(const char *path, GError **error) {
    FILE *stream = g_fopen(path, "rb");
    return stream || refuse_to_read(error, path) ? start(stream, NULL, NULL, path, error) : NULL;
}

void text_file_free(TextFile *file) {
    if (!file)
        return;
    if (file->stream && file->stream != stdin)
        fclose(file->stream);
    g_string_free(file->line, TRUE);
    g_free(file->name);
    g_free(file);
}

// These move part of the chunk to the line, and give true when that ends the line.
static bool take_bytes(TextFile *file) {
    const char *end = memchr(file->chunk, '\n', file->length);
    size_t length = end ? (size_t)(end - file->chunk) + 1 : file->length;
    g_string_append_len(file->line, file->chunk, (gssize)length);
    skip(file, length);
    return end;
}

static bool take_text(TextFile *file) {
    size_t length = strcspn(file->chunk, "\r\n");
    char end = file->chunk[length];
    bool completes_return = file->after_return && *file->chunk == '\n';
    g_string_append_len(file->line, file->chunk, (gssize)length);
    if (!end && length < file->length)
        g_string_append_c(file->line, ' ');
    file->after_return = end == '\r';
    file->has_returns |= file->after_return;
    skip(file, MIN(length + 1, file->length));
    return end && !completes_return;
}

bool text_file_next_line(TextFile *file, GError **error) {
    g_string_truncate(file->line, 0);
    file->line_number += !file->is_cut;
    do {
        if (!file->length && !refill(file, error))
            return false;
        file->ended = !file->length;
        file->is_cut = !file->ended && !(file->is_exact ? take_bytes(file) : take_text(file));
        bool is_large = file->max_bytes >> 20;
        if (file->line->len > file->max_bytes)
            return refuse(error, ERROR_INPUT, "%s:%u: the line is longer than %zu %s", file->name,
                          file->line_number, file->max_bytes >> (is_large ? 20 : 10),
                          is_large ? "MiB" : "KiB");
    } while (file->is_cut);
    // Files that were joined have a mark in the middle too.
    if (!file->is_exact)
        g_string_erase(file->line, 0, (gssize)text_mark_length(file->line->str));
    return true;
}

GString *text_file_rest(TextFile *file, guint max_mib, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (file->length) {
        if (g_string_append_len(text, file->chunk, (gssize)file->length)->len > max_mib << 20)
            return refuse_null(error, ERROR_INPUT, "%s is over the limit of %u MiB", file->name,
                               max_mib);
        skip(file, file->length);
        if (!refill(file, error))
            return NULL;
    }
    return g_steal_pointer(&text);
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

char *small_file_read(const char *path, GError **error) {
    g_autoptr(TextFile) file = text_file_open(path, error);
    g_autoptr(GString) text = file ? text_file_rest(file, 1, error) : NULL;
    if (!text)
        return NULL;
    if (!g_utf8_validate(text->str, (gssize)text->len, NULL))
        return refuse_null(error, ERROR_INPUT, "%s is not UTF-8 text; save it as that", file->name);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_strchomp(g_strdelimit(g_string_free(g_steal_pointer(&text), FALSE), "\r", '\n'));
}
