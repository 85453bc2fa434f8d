#include "run/job.h"

#include "base/pool.h"
#include "os/signals.h"
#include "run/crew.h"
#include "run/lineup.h"
#include "run/run_path.h"

typedef struct {
    const Job *job;
    const JobOptions *options;
    json_t *header;
    RunWriter *writer;
    GCancellable *cancel;
    guint8 *stored; // a bit for each task found in the run file
    guint workers, next_task;
    gint stopping; // atomic: start no more tasks

    // The calling thread's.
    JobResult *result;
    guint total, resumed, failures_in_a_row;
    gint64 tokens, started, earlier_ms;
    bool unwritable;
} Run;

typedef struct {
    guint task;
    json_t *record; // NULL on failure
    GError *error;
    gint64 tokens;
} Completion;

static bool is_decided(const Run *run) {
    return run->job->is_decided && run->job->is_decided(run->job->data);
}

// Keeps the gravest reason, and of equally grave ones the first.
static void halt(Run *run, GError *reason) {
    GError **halted = &run->result->halted;
    if (!*halted || (error_is(*halted, ERROR_TRANSIENT) && !error_is(reason, ERROR_TRANSIENT))) {
        g_clear_error(halted);
        *halted = reason;
    } else {
        g_error_free(reason);
    }
}

static void consider_stopping(Run *run) {
    gint64 cap = run->options->max_total_tokens;
    bool capped = cap > 0 && run->tokens >= cap;
    if (capped)
        halt(run, g_error_new(STS_ERROR, ERROR_FATAL,
                              "%" G_GINT64_FORMAT " tokens used: --max-total-tokens is reached",
                              run->tokens));
    // A few rounds of nothing but failures are an outage.
    if (capped || run->failures_in_a_row >= 2 * run->workers + 3 || is_decided(run))
        g_atomic_int_set(&run->stopping, 1);
}

static bool count_record(json_t *record, Run *run, GError **error) {
    run->result->done++;
    return !run->job->collect || run->job->collect(record, run->job->data, error);
}

static bool take_stored(json_t *record, void *data, GError **error) {
    Run *run = data;
    gint64 task = field_int(record, "task", 0);
    run->stored[task / 8] |= 1 << task % 8;
    run->tokens += field_int_within(record, "tokens", 0, G_MAXUINT32);
    run->earlier_ms = field_int_within(record, "elapsed_ms", run->earlier_ms, G_MAXINT64 / 2);
    return count_record(record, run, error);
}

static bool next_task(void *data, guint *task) {
    Run *run = data;
    if (g_atomic_int_get(&run->stopping) || g_cancellable_is_cancelled(run->cancel))
        return false;
    while (run->next_task < run->job->tasks) {
        *task = run->next_task++;
        if (!(run->stored[*task / 8] & 1 << *task % 8) && run_header_has_task(run->header, *task))
            return true;
    }
    return false;
}

static void *work(void *data, void **crew, guint task) {
    Run *run = data;
    if (!*crew)
        *crew = crew_new(run->job->players, run->cancel);
    Completion *completion = g_new0(Completion, 1);
    completion->task = task;
    g_autoptr(json_t) content = run->job->perform(*crew, task, run->job->data, &completion->error);
    completion->tokens = crew_take_tokens(*crew);
    if (!content) {
        if (!error_is(completion->error, ERROR_TRANSIENT) || run->job->is_sequential)
            g_atomic_int_set(&run->stopping, 1);
        return completion;
    }
    completion->record = g_steal_pointer(&content);
    field_set_int(completion->record, "task", task);
    field_set_int(completion->record, "elapsed_ms",
                  run->earlier_ms + (g_get_monotonic_time() - run->started) / 1000);
    if (completion->tokens)
        field_set_int(completion->record, "tokens", completion->tokens);
    return completion;
}

static void retire(void *crew) {
    crew_free(crew);
}

static void deliver(void *data, void *result) {
    Run *run = data;
    g_autofree Completion *completion = result;
    g_autoptr(json_t) record = completion->record;
    GError *error = completion->error;
    run->tokens += completion->tokens;
    if (record && !run->unwritable) {
        // After a torn line nothing more may be appended.
        run->unwritable = !run_writer_append(run->writer, record, &error);
        if (!run->unwritable)
            count_record(record, run, &error);
    }
    bool transient = error_is(error, ERROR_TRANSIENT);
    run->failures_in_a_row = transient ? run->failures_in_a_row + 1 : 0;
    if (transient)
        g_warning("task %u is left for --resume: %s", completion->task, error->message);
    if (error && !transient)
        g_cancellable_cancel(run->cancel);
    if (error)
        halt(run, error);
    consider_stopping(run);
}

static void show_progress(const Run *run, bool finished) {
    if (!run->options->on_progress || lineup_has_human(run->job->players))
        return;
    guint done = MIN(run->result->done, run->total), fresh = run->result->done - run->resumed;
    double seconds = (double)(g_get_monotonic_time() - run->started) / G_USEC_PER_SEC;
    g_autofree char *status = run->job->status ? run->job->status(run->job->data) : NULL;
    run->options->on_progress(&(Progress){
        .unit = run->job->unit,
        .done = done,
        .total = run->total,
        .seconds_left = fresh ? seconds / fresh * (run->total - done) : -1,
        .status = status ? status : "",
        .finished = finished,
    });
}

static void tick(void *run) {
    show_progress(run, false);
}

static void pass_on(G_GNUC_UNUSED GCancellable *signalled, gpointer cancel) {
    g_cancellable_cancel(cancel);
}

static void run_workers(Run *run) {
    g_autoptr(GCancellable) cancel = run->cancel = g_cancellable_new();
    gulong link = g_cancellable_connect(cancel_on_signal(), G_CALLBACK(pass_on), cancel, NULL);
    run->resumed = run->result->done;
    run->started = g_get_monotonic_time();
    consider_stopping(run);
    pool_run(&(Pool){run->workers, run, next_task, work, retire, deliver, tick});
    show_progress(run, true);
    g_cancellable_disconnect(cancel_on_signal(), link);

    JobResult *result = run->result;
    result->missing = is_decided(run) ? 0 : run->total - MIN(result->done, run->total);
    if (result->missing == 0 && !run->unwritable)
        g_clear_error(&result->halted);
    else if (g_cancellable_is_cancelled(cancel_on_signal()))
        halt(run, g_error_new(STS_ERROR, ERROR_INTERRUPTED, "interrupted"));
}

static json_t *make_header(Run *run) {
    const Job *job = run->job;
    const JobOptions *options = run->options;
    json_t *header = run_header_new(job->kind, job->tasks, lineup_describe(job->players),
                                    json_incref(job->plan));
    if (options->shard_count > 1)
        field_set(header, "shard",
                  json_pack("{si,si,si}", "index", options->shard_index, "count",
                            options->shard_count, "unit", MAX(1, job->tasks_per_unit)));
    run->total = run_header_own_tasks(header);
    run->workers = lineup_has_human(job->players) ? 1
                   : options->jobs                ? options->jobs
                                                  : lineup_workers_for_machine(job->players);
    run->workers = CLAMP(run->total, 1, run->workers);
    field_set_int(header, "jobs", run->workers);
    if (job->about)
        json_object_set(header, "about", job->about);
    return header;
}

JobResult *job_run(const Job *job, const JobOptions *options, GError **error) {
    if (job->tasks > RUN_MAX_TASKS)
        return refuse_null(error, ERROR_INPUT, "a run has at most %d %s", RUN_MAX_TASKS, job->unit);
    if (job->is_sequential && options->shard_count > 1)
        return refuse_null(
            error, ERROR_INPUT,
            "--sprt and --early-stop need every result as it comes; leave out --shard");
    g_autoptr(JobResult) result = g_new0(JobResult, 1);
    g_autofree guint8 *stored = g_malloc0(job->tasks / 8 + 1);
    Run run = {.job = job, .options = options, .result = result, .stored = stored};
    g_autoptr(json_t) header = run.header = make_header(&run);
    result->path =
        options->path ? g_strdup(options->path) : run_path_default(header, options->resume, error);
    if (!result->path || (job->begin && !job->begin(header, job->data, error)))
        return NULL;
    g_autoptr(RunWriter) writer = run.writer =
        run_writer_open(result->path, header, options->resume, take_stored, &run, error);
    if (!writer)
        return NULL;
    if (result->done > 0)
        g_message("Resuming %s: %u of %u %s are done", result->path, result->done, run.total,
                  job->unit);
    else if (!options->path)
        g_message("Run file: %s", result->path);
    run_workers(&run);
    return g_steal_pointer(&result);
}

void job_result_free(JobResult *result) {
    if (!result)
        return;
    g_free(result->path);
    g_clear_error(&result->halted);
    g_free(result);
}
