#include "job/resume.h"

#include "os/file.h"
#include "os/output.h"

static bool is_outgrown(const RunHeader *stored, const RunHeader *header, const Growth *growth) {
    return growth && growth->extends && growth->extends(header, stored);
}

bool resume_check(const char *path, const RunHeader *stored, const RunHeader *header,
                  const Growth *growth, GError **error) {
    RunHeader at_stored_size = *header;
    if (is_outgrown(stored, header, growth)) {
        at_stored_size.plan = stored->plan;
        at_stored_size.tasks = stored->tasks;
        at_stored_size.shard.unit = stored->shard.unit;
    }
    if (run_header_check_same_shard(stored, &at_stored_size, error))
        return true;
    g_prefix_error(error,
                   "cannot resume %s, which needs its first suite, player and settings: ", path);
    return false;
}

typedef struct {
    RunReader *reader;
    const RunHeader *header;
    const RecordFormat *format;
    const Growth *growth;
    FILE *stream;
} Rewrite;

// Takes over `json`.
static void write_line(FILE *stream, json_t *json) {
    json_dumpf(json, stream, JSON_COMPACT);
    fputc('\n', stream);
    json_decref(json);
}

static bool copy_record(void *record, void *data, G_GNUC_UNUSED GError **error) {
    const Rewrite *rewrite = data;
    write_line(rewrite->stream, record_encode(rewrite->format, record));
    rewrite->format->free(record);
    return true;
}

static bool write_grown(FILE *stream, const void *data, GError **error) {
    Rewrite rewrite = *(const Rewrite *)data;
    rewrite.stream = stream;
    RunHeader grown = *rewrite.header;
    grown.created = run_reader_header(rewrite.reader)->created;
    write_line(stream, run_header_to_json(&grown));
    return rewrite.growth->each(rewrite.reader, rewrite.growth->context, copy_record, &rewrite,
                                error);
}

// What else is wrong with the file, such as another run's lock on it, is the writer's to say.
bool resume_grow(const char *path, const RunHeader *header, const RecordFormat *format,
                 const Growth *growth, GError **error) {
    LockedFile *lock =
        growth->extends && run_file_detect(path) ? locked_file_open(path, false) : NULL;
    if (!lock)
        return true;
    g_autoptr(RunReader) reader = run_reader_open(path, NULL);
    bool is_ready =
        !reader || !is_outgrown(run_reader_header(reader), header, growth) ||
        (resume_check(path, run_reader_header(reader), header, growth, error) &&
         output_write(path, write_grown, &(Rewrite){reader, header, format, growth}, error));
    locked_file_close(lock);
    return is_ready;
}

typedef struct {
    GHashTable *tasks;
    GDestroyNotify free_record;
} Stored;

static bool note_task(void *record, void *data, G_GNUC_UNUSED GError **error) {
    const Stored *stored = data;
    g_hash_table_add(stored->tasks, GUINT_TO_POINTER(((const Record *)record)->task));
    stored->free_record(record);
    return true;
}

GArray *resume_tasks_to_do(const char *path, const RunHeader *header, bool by_any_player,
                           const RecordFormat *format, const Growth *growth, GError **error) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(RunReader) reader = run_reader_open(path, error);
        if (!reader)
            return NULL;
        const RunHeader *stored = run_reader_header(reader);
        RunHeader wanted = *header;
        if (by_any_player)
            wanted.players = stored->players;
        Stored found = {done, format->free};
        if (!resume_check(path, stored, &wanted, growth, error) ||
            !(is_outgrown(stored, &wanted, growth)
                  ? growth->each(reader, growth->context, note_task, &found, error)
                  : run_reader_each(reader, format, note_task, &found, error)))
            return NULL;
    }
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint task = 0; task < header->tasks; task++)
        if (shard_has_task(&header->shard, task) &&
            !g_hash_table_contains(done, GUINT_TO_POINTER(task)))
            g_array_append_val(tasks, task);
    return tasks;
}
