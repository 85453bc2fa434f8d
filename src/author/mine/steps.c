#include "author/mine/steps.h"

#include "job/reader.h"

typedef struct {
    const Job *job;
    const Steps *steps;
    const char *prefix, *own_name;
    RunHeader *header;
    GPtrArray *records; // by task; NULL where missing
} Step;

static bool keep_record(void *record, void *data, G_GNUC_UNUSED GError **error) {
    const Step *step = data;
    void **place = &step->records->pdata[((const Record *)record)->task];
    step->job->format.free(*place);
    *place = record;
    return true;
}

static bool read_shard(Step *step, const char *path, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return false;
    if (!run_header_check_same(run_reader_header(reader), step->header, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    return run_reader_each(reader, &step->job->format, keep_record, step, error);
}

static bool read_other_shards(Step *step, GError **error) {
    g_autoptr(GDir) folder = g_dir_open(step->steps->options.path, 0, error);
    if (!folder)
        return false;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, step->prefix) || g_str_equal(name, step->own_name))
            continue;
        // A shard that is just starting has no header yet.
        g_autofree char *path = g_build_filename(step->steps->options.path, name, NULL);
        if (run_file_detect(path) && !read_shard(step, path, error))
            return false;
    }
    return true;
}

// A task that another shard has done is copied into this one's file.
static void *perform(Worker *worker, guint task, void *data, GError **error) {
    const Step *step = data;
    void *done = g_steal_pointer(&step->records->pdata[task]);
    return done ? done : step->job->perform(worker, task, step->job->data, error);
}

static char *status(void *data) {
    return g_strdup(((Step *)data)->steps->status);
}

// Each step is planned from all that went before, so no setting of the run can change.
static bool check_resumable(const Step *step, const JobOptions *options, GError **error) {
    g_autoptr(RunHeader) stored = options->resume ? run_file_header(options->path) : NULL;
    g_autoptr(GError) cause = NULL;
    return !stored || run_header_check_same(stored, step->header, &cause) ||
           refuse(error, ERROR_INPUT,
                  "cannot resume %s: %s. Give the first command's games, engines, --seed, "
                  "--per-theme, --max-games and --exclude, or a new work folder with --out",
                  options->path, cause->message);
}

GPtrArray *steps_run(Steps *steps, const Job *job, GError **error) {
    JobOptions options = steps->options;
    g_autofree char *prefix = g_strdup_printf("step-%03u.", ++steps->count);
    g_autofree char *name =
        options.shard.count
            ? g_strdup_printf("%s%u-of-%u.jsonl", prefix, options.shard.index, options.shard.count)
            : g_strconcat(prefix, "jsonl", NULL);
    g_autofree char *path = g_build_filename(steps->options.path, name, NULL);
    options.path = path;
    g_autoptr(GPtrArray) records = g_ptr_array_new_full(job->tasks, job->format.free);
    g_ptr_array_set_size(records, (int)job->tasks);
    g_autoptr(RunHeader) header = job_header(job, &options);
    Step step = {job, steps, prefix, name, header, records};

    Job wrapped = *job;
    wrapped.data = &step;
    wrapped.perform = perform;
    wrapped.take = keep_record;
    wrapped.status = status;
    if (!check_resumable(&step, &options, error) || !read_other_shards(&step, error))
        return NULL;
    g_autoptr(JobResult) result = job_run(&wrapped, &options, error);
    if (!result || !read_other_shards(&step, error))
        return NULL;
    if (g_ptr_array_find(records, NULL, NULL)) {
        steps->stopped = g_steal_pointer(&result);
        return NULL;
    }
    return g_steal_pointer(&records);
}
