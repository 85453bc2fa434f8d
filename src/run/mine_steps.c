#include "run/mine_steps.h"

#include <errno.h>

typedef struct {
    const Job *job;
    const Steps *steps;
    char *prefix, *own_name;
    json_t *header;
    GPtrArray *records; // by task; NULL where missing
    GPtrArray *others;  // the same from other shards' files; constant while the job runs
} Step;

bool steps_open(Steps *steps, const JobOptions *options, GError **error) {
    *steps = (Steps){.options = *options};
    if (g_mkdir_with_parents(options->path, 0700) != 0)
        return refuse(error, ERROR_INPUT, "cannot make the work folder %s: %s", options->path,
                      g_strerror(errno));
    return true;
}

static void drop_record(void *record) {
    json_decref(record);
}

static GPtrArray *records_new(guint tasks) {
    GPtrArray *records = g_ptr_array_new_full(tasks, drop_record);
    g_ptr_array_set_size(records, (int)tasks);
    return records;
}

static bool keep_record(json_t *record, void *data, GError **error) {
    GPtrArray *records = data;
    gint64 task = field_int(record, "task", -1);
    if (task < 0 || task >= records->len)
        return refuse(error, ERROR_INPUT, "the record is of no task of this step");
    if (!records->pdata[task])
        records->pdata[task] = json_incref(record);
    return true;
}

static bool read_shard(const Step *step, const char *path, GPtrArray *records, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    if (!run_header_check_same(run_reader_header(reader), step->header, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return run_reader_each(reader, keep_record, records, error);
}

static bool read_other_shards(const Step *step, GPtrArray *records, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(step->steps->options.path, 0, error);
    if (!folder)
        return false;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, step->prefix) || g_str_equal(name, step->own_name))
            continue;
        // A shard that is just starting has no header yet.
        g_autofree char *path = g_build_filename(step->steps->options.path, name, NULL);
        if (run_file_detect(path) && !read_shard(step, path, records, error))
            return false;
    }
    return true;
}

static bool begin(json_t *header, void *data, GError **error) {
    Step *step = data;
    step->header = json_deep_copy(header);
    return read_other_shards(step, step->others, error);
}

static json_t *perform(Crew *crew, guint task, void *data, GError **error) {
    const Step *step = data;
    if (step->others->pdata[task])
        return json_deep_copy(step->others->pdata[task]);
    return step->job->perform(crew, task, step->job->data, error);
}

static bool collect(json_t *record, void *data, GError **error) {
    return keep_record(record, ((Step *)data)->records, error);
}

static char *status(void *data) {
    return g_strdup(((Step *)data)->steps->status);
}

GPtrArray *steps_run(Steps *steps, const Job *job, GError **error) {
    JobOptions options = steps->options;
    g_autofree char *prefix = g_strdup_printf("step-%03u.", ++steps->count);
    g_autofree char *name =
        options.shard_count
            ? g_strdup_printf("%s%u-of-%u.jsonl", prefix, options.shard_index, options.shard_count)
            : g_strconcat(prefix, "jsonl", NULL);
    g_autofree char *path = g_build_filename(steps->options.path, name, NULL);
    options.path = path;
    g_autoptr(GPtrArray) records = records_new(job->tasks);
    g_autoptr(GPtrArray) others = records_new(job->tasks);
    Step step = {job, steps, prefix, name, NULL, records, others};

    Job wrapped = *job;
    wrapped.data = &step;
    wrapped.begin = begin;
    wrapped.perform = perform;
    wrapped.collect = collect;
    wrapped.status = status;
    g_autoptr(JobResult) result = job_run(&wrapped, &options, error);
    bool is_read = result && read_other_shards(&step, records, error);
    json_decref(step.header);
    if (!is_read)
        return NULL;
    if (g_ptr_array_find(records, NULL, NULL)) {
        steps->stopped = g_steal_pointer(&result);
        return NULL;
    }
    return g_steal_pointer(&records);
}
