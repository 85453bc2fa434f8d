#include "job/merge.h"

#include "job/reader.h"
#include "os/output.h"

enum { NAMED_AT_MOST = 20 };

typedef struct {
    const char *const *paths;
    const RunHeader *header; // the first file's
    guint8 *seen;            // a byte for each task
    guint records;
    FILE *stream; // NULL while only checking
} Merge;

// A merge copies records of any kind as they are.
typedef struct {
    Record record;
    char *text;
} AnyRecord;

static void *decode_any(const json_t *json, G_GNUC_UNUSED const void *context,
                        G_GNUC_UNUSED GError **error) {
    return g_memdup2(&(AnyRecord){.text = json_dumps(json, JSON_COMPACT)}, sizeof(AnyRecord));
}

static bool take_record(void *record, void *data, G_GNUC_UNUSED GError **error) {
    Merge *merge = data;
    g_autofree AnyRecord *any = record;
    g_autofree char *text = any->text;
    if (merge->seen[any->record.task])
        return true;
    merge->seen[any->record.task] = 1;
    merge->records++;
    if (merge->stream)
        fprintf(merge->stream, "%s\n", text);
    return true;
}

static guint shard_count(const RunHeader *header) {
    return MAX(1, header->shard.count);
}

static bool check_belongs(const Merge *merge, const RunHeader *header, GError **error) {
    guint expected = shard_count(merge->header), found = shard_count(header);
    return run_header_check_same(merge->header, header, error) &&
           (expected == found || refuse(error, ERROR_INPUT, "one is of %d shards, the other of %d",
                                        (int)expected, (int)found));
}

static bool read_all(Merge *merge, GError **error) {
    memset(merge->seen, 0, merge->header->tasks);
    merge->records = 0;
    for (const char *const *path = merge->paths; *path; path++) {
        g_autoptr(RunReader) reader = run_reader_open(*path, error);
        if (!reader)
            return false;
        if (!check_belongs(merge, run_reader_header(reader), error)) {
            g_prefix_error(error, "%s and %s are not parts of one run: ", merge->paths[0], *path);
            return false;
        }
        if (!run_reader_each(reader, &(RecordFormat){.decode = decode_any}, take_record, merge,
                             error))
            return false;
    }
    return true;
}

static bool check_whole(const Merge *merge, GError **error) {
    guint tasks = merge->header->tasks;
    if (merge->records == tasks)
        return true;
    guint count = MIN(shard_count(merge->header), tasks);
    g_autofree guint *lacking = g_new0(guint, count), *present = g_new0(guint, count);
    for (guint task = 0; task < tasks; task++)
        (merge->seen[task] ? present : lacking)[shard_index_of(&merge->header->shard, task) - 1]++;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint shard = 0, named = 0; shard < count && named <= NAMED_AT_MOST; shard++) {
        if (lacking[shard] == 0)
            continue;
        g_string_append_printf(list, "\n  shard %u/%d ", shard + 1,
                               (int)shard_count(merge->header));
        if (present[shard] == 0)
            g_string_append(list, "is missing");
        else
            g_string_append_printf(list, "lacks %u of its records", lacking[shard]);
        if (++named > NAMED_AT_MOST)
            g_string_append(list, ", and perhaps later ones");
    }
    return refuse(error, ERROR_INPUT,
                  "the run is not whole:%s\nFinish them with --resume, or merge with --partial",
                  list->str);
}

static bool write_merged(FILE *stream, const void *data, GError **error) {
    Merge merge = *(const Merge *)data;
    RunHeader whole = *merge.header;
    whole.shard = (Shard){0};
    g_autoptr(json_t) header = run_header_to_json(&whole);
    json_dumpf(header, stream, JSON_COMPACT);
    fputc('\n', stream);
    merge.stream = stream;
    return read_all(&merge, error);
}

bool merge_runs(const char *const *paths, const char *output, bool partial, guint *records,
                GError **error) {
    if (g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "%s exists; remove it or name another file", output);
    g_autoptr(RunReader) first = run_reader_open(paths[0], error);
    if (!first)
        return false;
    const RunHeader *header = run_reader_header(first);
    g_autofree guint8 *seen = g_malloc0(header->tasks + 1);
    Merge merge = {.paths = paths, .header = header, .seen = seen};
    bool merged = read_all(&merge, error) && (partial || check_whole(&merge, error)) &&
                  output_write(output, write_merged, &merge, error);
    *records = merge.records;
    return merged;
}
