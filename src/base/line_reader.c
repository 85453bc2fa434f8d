#include "base/line_reader.h"

#include "base/text.h"

#include <string.h>

LineReader *line_reader_new(TextFile *file) {
    LineReader *reader = g_new(LineReader, 1);
    *reader = (LineReader){.file = file, .text = g_string_new(NULL), .max_bytes = LINE_MAX_BYTES};
    return reader;
}

void line_reader_free(LineReader *reader) {
    if (!reader)
        return;
    g_string_free(reader->text, TRUE);
    g_free(reader);
}

// Takes text up to the next line end or NUL; true when that ends the line.
static bool take_text(LineReader *reader) {
    const char *start = reader->file->chunk + reader->used;
    size_t length = strcspn(start, "\r\n");
    bool completes_return = reader->after_return && *start == '\n';
    g_string_append_len(reader->text, start, (gssize)length);
    reader->used += length + 1;
    reader->after_return = start[length] == '\r';
    reader->has_returns |= reader->after_return;
    if (!start[length] && reader->used <= reader->file->length)
        g_string_append_c(reader->text, ' ');
    return start[length] != '\0' && !completes_return;
}

char *line_from_latin1(const char *line) {
    return g_utf8_validate(line, -1, NULL)
               ? NULL
               : g_convert(line, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
}

bool line_reader_next(LineReader *reader, GError **error) {
    TextFile *file = reader->file;
    g_string_truncate(reader->text, 0);
    reader->number++;
    for (bool whole = false; !whole;) {
        if (reader->used >= file->length) {
            reader->used = 0;
            if (file->length && !text_file_advance(file, error))
                return false;
        }
        reader->ended = file->length == 0;
        whole = reader->ended || take_text(reader);
        if (reader->text->len > reader->max_bytes) {
            bool is_large = reader->max_bytes >> 20;
            return refuse(error, ERROR_INPUT, "%s:%u: the line is longer than %zu %s", file->name,
                          reader->number, reader->max_bytes >> (is_large ? 20 : 10),
                          is_large ? "MiB" : "KiB");
        }
    }
    // Files that were joined have a mark in the middle too.
    g_string_erase(reader->text, 0, (gssize)text_mark_length(reader->text->str));
    return true;
}
