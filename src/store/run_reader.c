#include "base/text.h"
#include "os/file.h"
#include "store/run_file.h"

#include <glib/gstdio.h>
#include <string.h>

enum { READ_BYTES = 8192 };

struct RunReader {
    char *path;
    FILE *stream;
    json_t *header;
    char buffer[READ_BYTES];
    size_t used, filled; // of the buffer
    GString *text;       // the line last read
    guint line;
    gint64 offset, whole_bytes;
};

typedef struct {
    guint task, line;
    gint64 offset;
} Place;

bool run_file_detect(const char *path) {
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    char start[256] = {0};
    bool read = fread(start, 1, sizeof start - 1, stream) > 0;
    fclose(stream);
    return read && strstr(start, "\"" RUN_FORMAT_NAME "\"");
}

// Fills reader->text, which is empty at the end. Unlike a LineReader, this keeps every byte, so
// that offsets are exact.
static bool read_line(RunReader *reader, GError **error) {
    GString *text = g_string_truncate(reader->text, 0);
    reader->line++;
    for (const char *end = NULL; !end;) {
        if (reader->used == reader->filled) {
            reader->used = 0;
            reader->filled = fread(reader->buffer, 1, READ_BYTES, reader->stream);
        }
        if (reader->filled == 0)
            break;
        const char *start = reader->buffer + reader->used;
        end = memchr(start, '\n', reader->filled - reader->used);
        size_t length = end ? (size_t)(end - start) + 1 : reader->filled - reader->used;
        if (text->len + length > RUN_MAX_LINE_BYTES)
            return refuse(error, ERROR_INPUT, "%s:%u: the line is over the limit of %d MiB",
                          reader->path, reader->line, RUN_MAX_LINE_BYTES >> 20);
        g_string_append_len(text, start, (gssize)length);
        reader->used += length;
    }
    reader->offset += (gint64)text->len;
    return !ferror(reader->stream) || refuse_to_read(error, reader->path);
}

// `*object` is NULL at the end of the file, or of its whole lines.
static bool read_object(RunReader *reader, json_t **object, GError **error) {
    *object = NULL;
    const GString *text = reader->text;
    size_t skipped;
    do {
        if (!read_line(reader, error))
            return false;
        skipped = reader->line == 1 ? text_mark_length(text->str) : 0;
        skipped += strspn(text->str + skipped, " \t\r\n");
    } while (text->len > 0 && skipped == text->len);
    json_error_t problem;
    *object = json_loadb(text->str + skipped, text->len - skipped, JSON_ALLOW_NUL, &problem);
    if (*object)
        reader->whole_bytes =
            MAX(reader->whole_bytes, reader->offset - (text->str[text->len - 1] == '\n'));
    if (*object || text->len == 0 || text->str[text->len - 1] != '\n')
        return true;
    return refuse(error, ERROR_INPUT,
                  "%s:%u: the line is damaged (%s). Delete it; --resume then does its task again",
                  reader->path, reader->line, problem.text);
}

static bool read_header(RunReader *reader, GError **error) {
    if (!read_object(reader, &reader->header, NULL) ||
        !g_str_equal(field_text(reader->header, "format", ""), RUN_FORMAT_NAME))
        return refuse(error, ERROR_INPUT, "%s:1: not a run file; --out writes those", reader->path);
    gint64 version = field_int(reader->header, "version", 0);
    if (version > RUN_FORMAT_VERSION)
        return refuse(error, ERROR_INPUT,
                      "%s:1: format version %" G_GINT64_FORMAT " needs a newer sts_rating",
                      reader->path, version);
    gint64 tasks = field_int(reader->header, "tasks", -1);
    return (version >= 1 && tasks >= 0 && tasks <= RUN_MAX_TASKS &&
            field_text(reader->header, "kind", NULL)) ||
           refuse(error, ERROR_INPUT, "%s:1: the header is damaged", reader->path);
}

RunReader *run_reader_open(const char *path, GError **error) {
    g_autoptr(RunReader) reader = g_new0(RunReader, 1);
    reader->path = g_strdup(path);
    reader->text = g_string_new(NULL);
    reader->stream = g_fopen(path, "rb");
    return (reader->stream || refuse_to_read(error, path)) && read_header(reader, error)
               ? g_steal_pointer(&reader)
               : NULL;
}

void run_reader_free(RunReader *reader) {
    if (!reader)
        return;
    if (reader->stream)
        fclose(reader->stream);
    json_decref(reader->header);
    g_string_free(reader->text, TRUE);
    g_free(reader->path);
    g_free(reader);
}

json_t *run_reader_header(const RunReader *reader) {
    return reader->header;
}

gint64 run_reader_whole_bytes(const RunReader *reader) {
    return reader->whole_bytes;
}

static bool hand_over(const RunReader *reader, json_t *record, RecordFunc on_record, void *data,
                      GError **error) {
    if (on_record(record, data, error))
        return true;
    g_prefix_error(error, "%s:%u: ", reader->path, reader->line);
    return false;
}

static bool seek(RunReader *reader, gint64 offset, guint line, GError **error) {
    reader->line = line - 1;
    if (offset == reader->offset)
        return true;
    reader->offset = offset;
    reader->used = reader->filled = 0;
    return file_seek(reader->stream, offset) ||
           refuse(error, ERROR_INPUT, "%s is a pipe; save it as a file first", reader->path);
}

// Leaves the reader where it was, if it can, so that the records can be read again.
bool run_reader_each(RunReader *reader, RecordFunc on_record, void *data, GError **error) {
    Place first = {.offset = reader->offset, .line = reader->line + 1};
    gint64 tasks = field_int(reader->header, "tasks", 0);
    g_autofree guint8 *seen = g_malloc0((size_t)tasks / 8 + 1);
    for (;;) {
        g_autoptr(json_t) record = NULL;
        if (!read_object(reader, &record, error))
            return false;
        if (!record)
            break;
        gint64 task = field_int(record, "task", -1);
        if (task < 0 || task >= tasks)
            return refuse(error, ERROR_INPUT, "%s:%u: not a record of this run%s", reader->path,
                          reader->line,
                          field_has(record, "format") ? "; join run files with `merge`" : "");
        if (seen[task / 8] & 1 << task % 8)
            continue;
        seen[task / 8] |= 1 << task % 8;
        if (!hand_over(reader, record, on_record, data, error))
            return false;
    }
    seek(reader, first.offset, first.line, NULL);
    return true;
}

typedef struct {
    const RunReader *reader;
    GArray *places;
} Index;

static bool note_place(json_t *record, void *data, G_GNUC_UNUSED GError **error) {
    Index *index = data;
    Place place = {(guint)field_int(record, "task", 0), index->reader->line,
                   index->reader->offset - (gint64)index->reader->text->len};
    g_array_append_val(index->places, place);
    return true;
}

static int by_task(gconstpointer first, gconstpointer second) {
    return (int)((const Place *)first)->task - (int)((const Place *)second)->task;
}

bool run_reader_each_in_order(RunReader *reader, RecordFunc on_record, void *data, GError **error) {
    Place first = {.offset = reader->offset, .line = reader->line + 1};
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    if (!run_reader_each(reader, note_place, &(Index){reader, places}, error))
        return false;
    if (!g_file_test(reader->path, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "%s is a pipe; save it as a file first", reader->path);
    g_array_sort(places, by_task);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = &g_array_index(places, Place, i);
        g_autoptr(json_t) record = NULL;
        if (!seek(reader, place->offset, place->line, error) ||
            !read_object(reader, &record, error))
            return false;
        if (record && !hand_over(reader, record, on_record, data, error))
            return false;
    }
    return seek(reader, first.offset, first.line, error);
}
