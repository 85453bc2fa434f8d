#include "job/writer.h"

#include "job/resume.h"

#include <errno.h>
#include <string.h>

// A killed program loses no record; this bounds what a power cut loses.
enum { SYNC_EVERY_US = 5 * G_USEC_PER_SEC };

struct RunWriter {
    char *path;
    LockedFile *file;
    gint64 synced_at;
    const RunHeader *unwritten; // or NULL
};

static bool cannot_write(const RunWriter *writer, GError **error) {
    return refuse_to_write(error, ERROR_FATAL, writer->path);
}

bool run_writer_append(RunWriter *writer, const json_t *record, GError **error) {
    g_autofree char *text = json_dumps(record, JSON_COMPACT), *line = g_strconcat(text, "\n", NULL);
    if (!line || strlen(line) > RECORD_MAX_BYTES)
        return refuse(error, ERROR_FATAL, "a record is too large for %s", writer->path);
    if (!locked_file_append(writer->file, line, strlen(line)))
        return cannot_write(writer, error);
    if (g_get_monotonic_time() - writer->synced_at < SYNC_EVERY_US)
        return true;
    writer->synced_at = g_get_monotonic_time();
    return locked_file_sync(writer->file) || cannot_write(writer, error);
}

bool run_writer_begin(RunWriter *writer, GError **error) {
    const RunHeader *header = g_steal_pointer(&writer->unwritten);
    g_autoptr(json_t) first_line = header ? run_header_to_json(header) : NULL;
    return !header || run_writer_append(writer, first_line, error);
}

// Whether the file holds no more than the start of a header, as after a kill at its creation.
static bool is_unborn(const RunWriter *writer) {
    static const char opening[] = "{\"format\":\"" RUN_FORMAT_NAME "\"";
    g_autoptr(GMappedFile) file = g_mapped_file_new(writer->path, FALSE, NULL);
    if (!file)
        return false;
    const char *text = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file);
    return size == 0 ||
           (memcmp(text, opening, MIN(size, strlen(opening))) == 0 && !memchr(text, '\n', size));
}

static bool cut_torn_line(RunWriter *writer, gint64 whole_bytes, GError **error) {
    return (locked_file_truncate(writer->file, whole_bytes) &&
            (whole_bytes == 0 || locked_file_append(writer->file, "\n", 1))) ||
           cannot_write(writer, error);
}

static bool take_up(RunWriter *writer, const RunHeader *header, const RecordFormat *format,
                    RecordFunc on_record, void *data, GError **error) {
    g_autoptr(RunReader) reader = run_part_open(writer->path, header->part, error);
    if (!reader)
        return false;
    return resume_check(writer->path, run_reader_header(reader), header, NULL, error) &&
           run_reader_each(reader, format, on_record, data, error) &&
           cut_torn_line(writer, run_reader_whole_bytes(reader), error);
}

RunWriter *run_writer_open(const char *path, const RunHeader *header, bool resume,
                           const RecordFormat *format, RecordFunc on_record, void *data,
                           GError **error) {
    g_autoptr(RunWriter) writer = g_new(RunWriter, 1);
    *writer =
        (RunWriter){g_strdup(path), run_file_lock(path, !resume, error), g_get_monotonic_time()};
    if (!writer->file)
        return NULL;
    g_autoptr(RunHeader) begun = header->part ? run_part_header(path, header->part) : NULL;
    bool is_new = header->part ? !begun : is_unborn(writer);
    gint64 kept = is_new && header->part ? run_part_copy(path, header->part, NULL, error) : 0;
    writer->unwritten = is_new ? header : NULL;
    bool ready = is_new ? kept >= 0 && cut_torn_line(writer, kept, error)
                        : take_up(writer, header, format, on_record, data, error);
    return ready ? g_steal_pointer(&writer) : NULL;
}

void run_writer_free(RunWriter *writer) {
    g_clear_pointer(&writer->file, locked_file_close);
    g_free(writer->path);
    g_free(writer);
}
