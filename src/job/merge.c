#include "job/merge.h"

#include "job/reader.h"
#include "os/output.h"

enum { NAMED_AT_MOST = 20, PROVISIONAL = 1 };

typedef struct {
    const char *const *paths;
    const RunHeader *header; // the first file's
    guint32 *seen;           // for each task, the fingerprint of its record, PROVISIONAL or 0
    Merged merged;
    const char *path; // the file being read
    FILE *stream;     // NULL while only checking
} Merge;

// Of all but the times and the date, which differ even between equal answers.
static guint32 fingerprint_of(const json_t *json) {
    guint32 sum = json_is_string(json) ? g_str_hash(json_string_value(json))
                                       : (guint32)json_integer_value(json);
    for (size_t i = 0; i < json_array_size(json); i++)
        sum = 31 * sum + fingerprint_of(json_array_get(json, i));
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)json, key, value) {
        if (!g_str_has_suffix(key, "_ms") && !g_str_has_suffix(key, "_us") &&
            !g_str_equal(key, "date"))
            sum += (g_str_hash(key) | 1) * fingerprint_of(value);
    }
    return sum;
}

static bool take_record(void *record, void *data, G_GNUC_UNUSED GError **error) {
    Merge *merge = data;
    g_autofree RawRecord *any = record;
    g_autoptr(json_t) json = any->json;
    guint32 fingerprint = fingerprint_of(json);
    fingerprint = MAX(fingerprint, PROVISIONAL + 1);
    guint32 *seen = &merge->seen[any->record.task];
    if (*seen && any->record.is_provisional)
        return true;
    if (*seen > PROVISIONAL && *seen != fingerprint && merge->merged.conflicts++ < NAMED_AT_MOST &&
        merge->stream)
        g_warning("%s has a different answer to task %u; that of an earlier file is kept",
                  merge->path, any->record.task);
    if (*seen > PROVISIONAL)
        return true;
    merge->merged.records += !*seen;
    *seen = any->record.is_provisional ? PROVISIONAL : fingerprint;
    if (merge->stream)
        run_line_write(merge->stream, json);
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
    memset(merge->seen, 0, merge->header->tasks * sizeof *merge->seen);
    merge->merged = (Merged){0};
    for (const char *const *path = merge->paths; *path; path++) {
        merge->path = *path;
        g_autoptr(RunReader) reader = run_reader_open(*path, error);
        if (!reader)
            return false;
        if (!check_belongs(merge, run_reader_header(reader), error)) {
            g_prefix_error(error, "%s and %s are not parts of one run: ", merge->paths[0], *path);
            return false;
        }
        if (!run_reader_each(reader, &raw_format, take_record, merge, error))
            return false;
    }
    return true;
}

static bool check_whole(const Merge *merge, GError **error) {
    guint tasks = merge->header->tasks;
    if (merge->merged.records == tasks)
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
    run_line_write(stream, header);
    merge.stream = stream;
    return read_all(&merge, error) && run_part_copy(merge.paths[0], PART_GAMES, stream, error) >= 0;
}

bool merge_runs(const char *const *paths, const char *output, bool partial, Merged *merged,
                GError **error) {
    if (g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return refuse(error, ERROR_INPUT, "%s exists; remove it or name another file", output);
    g_autoptr(RunReader) first = run_reader_open(paths[0], error);
    if (!first)
        return false;
    const RunHeader *header = run_reader_header(first);
    g_autofree guint32 *seen = g_new0(guint32, header->tasks + 1);
    Merge merge = {.paths = paths, .header = header, .seen = seen};
    bool is_merged = read_all(&merge, error) && (partial || check_whole(&merge, error)) &&
                     output_write(output, write_merged, &merge, error);
    *merged = merge.merged;
    return is_merged;
}
