#include "job/reader.h"

#include "base/text.h"
#include "base/text_file.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <string.h>

#define REMEDY "Delete the line; --resume then does its task again"

struct RunReader {
    TextFile *file;
    Part part;
    RunHeader *header;
    gint64 offset, whole_bytes;
};

typedef struct {
    guint task, line;
    gint64 offset;
    json_t *json; // NULL in an index
} RecordLine;

bool run_file_detect(const char *path) {
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    char start[16 << 10] = {0}; // a tool that sorts keys moves the format's name back
    bool read = fread(start, 1, sizeof start - 1, stream) > 0;
    fclose(stream);
    return read && strstr(start, "\"" RUN_FORMAT_NAME "\"");
}

// Outside text cannot pass for the key, since its quotes are escaped. A line without its end may
// be torn, so it is always parsed.
static bool is_of_other_part(const RunReader *reader) {
    const GString *text = reader->file->line;
    return text->len > 0 &&
           (strstr(text->str, "\"part\":") ? PART_GAMES : PART_MAIN) != reader->part;
}

// `*object` is NULL at the end of the file, or of its whole lines.
static bool read_object(RunReader *reader, json_t **object, GError **error) {
    *object = NULL;
    const GString *text = reader->file->line;
    size_t skipped;
    do {
        if (!text_file_next_line(reader->file, error))
            return false;
        reader->offset += (gint64)text->len;
        skipped = reader->file->line_number == 1 ? text_mark_length(text->str) : 0;
        skipped += strspn(text->str + skipped, " \t\r\n");
        if (is_of_other_part(reader) && skipped < text->len && text->str[text->len - 1] == '\n') {
            reader->whole_bytes = MAX(reader->whole_bytes, reader->offset - 1);
            skipped = text->len;
        }
    } while (text->len > 0 && skipped == text->len);
    json_error_t problem;
    *object = json_loadb(text->str + skipped, text->len - skipped, JSON_ALLOW_NUL, &problem);
    if (*object)
        reader->whole_bytes =
            MAX(reader->whole_bytes, reader->offset - (text->str[text->len - 1] == '\n'));
    if (is_of_other_part(reader))
        g_clear_pointer(object, json_decref);
    if (*object || text->len == 0 || text->str[text->len - 1] != '\n')
        return true;
    return refuse(error, ERROR_INPUT, "%s:%u: the line is damaged (%s). " REMEDY,
                  reader->file->name, reader->file->line_number, problem.text);
}

static bool read_header(RunReader *reader, GError **error) {
    g_autoptr(json_t) json = NULL;
    read_object(reader, &json, NULL);
    reader->header = run_header_from_json(json, reader->file->name, error);
    return reader->header;
}

static RunReader *reader_new(const char *path, Part part, GError **error) {
    g_autoptr(RunReader) reader = g_new0(RunReader, 1);
    reader->part = part;
    reader->file = text_file_new(path);
    reader->file->is_exact = true; // so that offsets are
    reader->file->max_bytes = RECORD_MAX_BYTES;
    reader->file->stream = g_fopen(path, "rb");
    return reader->file->stream || refuse_to_read(error, path) ? g_steal_pointer(&reader) : NULL;
}

RunReader *run_part_open(const char *path, Part part, GError **error) {
    g_autoptr(RunReader) reader = reader_new(path, part, error);
    return reader && read_header(reader, error) ? g_steal_pointer(&reader) : NULL;
}

RunHeader *run_part_header(const char *path, Part part) {
    g_autoptr(RunReader) reader = run_file_detect(path) ? run_part_open(path, part, NULL) : NULL;
    return reader ? g_steal_pointer(&reader->header) : NULL;
}

RunReader *run_reader_open(const char *path, GError **error) {
    return run_part_open(path, PART_MAIN, error);
}

RunHeader *run_file_header(const char *path) {
    return run_part_header(path, PART_MAIN);
}

gint64 run_part_copy(const char *path, Part part, FILE *stream, GError **error) {
    g_autoptr(RunReader) reader = reader_new(path, part, error);
    for (json_t *line; reader && read_object(reader, &line, error); json_decref(line)) {
        if (!line)
            return reader->whole_bytes;
        if (stream)
            run_line_write(stream, line);
    }
    return -1;
}

void run_reader_free(RunReader *reader) {
    text_file_free(reader->file);
    run_header_free(reader->header);
    g_free(reader);
}

const RunHeader *run_reader_header(const RunReader *reader) {
    return reader->header;
}

gint64 run_reader_whole_bytes(const RunReader *reader) {
    return reader->whole_bytes;
}

typedef struct {
    const RecordFormat *format;
    RecordFunc on_record;
    void *data;
    GArray *index; // of RecordLine; it gets the lines when there is no `on_record`
} Receiver;

static bool hand_over(const RunReader *reader, const RecordLine *line, const Receiver *receiver,
                      GError **error) {
    if (!receiver->on_record)
        return g_array_append_vals(receiver->index,
                                   &(RecordLine){line->task, line->line, line->offset}, 1);
    Record *record = record_decode(receiver->format, line->json, error);
    if (record)
        record->is_provisional = record_is_provisional(reader->header->kind, line->json);
    if (record && receiver->on_record(record, receiver->data, error))
        return true;
    if (!record && error && *error) {
        g_autofree char *cause = (*error)->message;
        (*error)->message = g_strconcat(cause, ". " REMEDY, NULL);
    }
    g_prefix_error(error, "%s:%u: ", reader->file->name, line->line);
    return false;
}

static bool seek(RunReader *reader, gint64 offset, guint line, GError **error) {
    reader->file->line_number = line - 1;
    if (offset == reader->offset)
        return true;
    reader->offset = offset;
    reader->file->length = 0;
    return file_seek(reader->file->stream, offset) || refuse_to_read(error, reader->file->name);
}

static void held_free(void *held) {
    json_decref(((RecordLine *)held)->json);
    g_free(held);
}

// The first record of a task counts, but a provisional one only if it is the task's last.
static bool each_line(RunReader *reader, const Receiver *receiver, GError **error) {
    gint64 tasks = reader->header->tasks;
    g_autofree guint8 *seen = g_malloc0((size_t)tasks / 8 + 1);
    g_autoptr(GHashTable) held = g_hash_table_new_full(NULL, NULL, NULL, held_free);
    for (guint64 repeats = 0;;) {
        g_autoptr(json_t) record = NULL;
        if (!read_object(reader, &record, error))
            return false;
        if (!record)
            break;
        gint64 task = field_int(record, "task", -1);
        if (task < 0 || task >= tasks)
            return refuse(error, ERROR_INPUT, "%s:%u: not a record of this run%s",
                          reader->file->name, reader->file->line_number,
                          field_has(record, "format") ? "; join run files with `merge`" : "");
        if (seen[task / 8] & 1 << task % 8) {
            if (!repeats++)
                g_warning("%s:%u: a second record of task %" G_GINT64_FORMAT
                          "; only the first record of a task counts",
                          reader->file->name, reader->file->line_number, task);
            continue;
        }
        RecordLine line = {(guint)task, reader->file->line_number,
                           reader->offset - (gint64)reader->file->line->len, record};
        if (record_is_provisional(reader->header->kind, record)) {
            json_incref(record);
            g_hash_table_insert(held, GUINT_TO_POINTER(task), g_memdup2(&line, sizeof line));
            continue;
        }
        g_hash_table_remove(held, GUINT_TO_POINTER(task));
        seen[task / 8] |= 1 << task % 8;
        if (!hand_over(reader, &line, receiver, error))
            return false;
    }
    g_autoptr(GList) left = g_hash_table_get_values(held);
    for (const GList *link = left; link; link = link->next)
        if (!hand_over(reader, link->data, receiver, error))
            return false;
    return true;
}

bool run_reader_each(RunReader *reader, const RecordFormat *format, RecordFunc on_record,
                     void *data, GError **error) {
    return each_line(reader, &(Receiver){format, on_record, data}, error);
}

static int by_task(gconstpointer first, gconstpointer second) {
    return (int)((const RecordLine *)first)->task - (int)((const RecordLine *)second)->task;
}

bool run_reader_each_in_order(RunReader *reader, const RecordFormat *format, RecordFunc on_record,
                              void *data, GError **error) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(RecordLine));
    if (!each_line(reader, &(Receiver){.index = places}, error))
        return false;
    if (!g_file_test(reader->file->name, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "%s is a pipe; save it as a file first",
                      reader->file->name);
    g_array_sort(places, by_task);
    for (guint i = 0; i < places->len; i++) {
        RecordLine line = g_array_index(places, RecordLine, i);
        g_autoptr(json_t) record = NULL;
        if (!seek(reader, line.offset, line.line, error) || !read_object(reader, &record, error))
            return false;
        line.json = record;
        if (record && !hand_over(reader, &line, &(Receiver){format, on_record, data}, error))
            return false;
    }
    return true;
}
