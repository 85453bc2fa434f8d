#include "job/job.h"

#include "job/run_path.h"
#include "job/writer.h"
#include "os/process.h"
#include "os/signals.h"

enum { FAILURES_NAMED = 100 };

typedef struct {
    const Job *job;
    const JobOptions *options;
    RunHeader *header;
    RunWriter *writer;
    GCancellable *cancel;
    guint8 *stored;    // a bit for each task found in the run file
    GArray *failed;    // the tasks among them whose records are provisional
    GHashTable *begun; // by task: the records for `go_on`
    guint turn, next_failed;
    Meter meter;
    gint stopping;  // atomic: start no more tasks
    GMutex feature; // held in the job's `next` and `take`

    // The calling thread's.
    JobResult *result;
    GHashTable *early; // by task: records that wait for those before them, in a job with `next`
    guint taken;       // in such a job
    guint total, resumed, failures, failures_in_a_row;
    Spending stored_spending; // of the records
    Spending wasted;          // on answers that never came, in every start of the run
    gint64 started, earlier_ms;
    bool unwritable;
} Run;

typedef struct {
    guint task;
    Record *record; // NULL on failure, or provisional
    GError *error;
} Completion;

static Next ask_feature(Run *run, guint task) {
    g_mutex_lock(&run->feature);
    Next next = run->job->next ? run->job->next(run->job->data, task) : NEXT_START;
    g_mutex_unlock(&run->feature);
    return next;
}

static bool has_human(const Job *job) {
    for (guint i = 0; i < job->players->len; i++)
        if (player_spec_at(job->players, i)->info.kind == PLAYER_HUMAN)
            return true;
    return false;
}

// It leaves one task for --resume, and the run goes on.
static bool is_passing(const GError *error) {
    return error_is(error, ERROR_TRANSIENT) || error_is(error, ERROR_MISSING);
}

// Keeps the gravest reason, and of equally grave ones the first.
static void halt(Run *run, GError *reason) {
    GError **halted = &run->result->halted;
    if (!*halted || (is_passing(*halted) && !is_passing(reason))) {
        g_clear_error(halted);
        *halted = reason;
    } else {
        g_error_free(reason);
    }
}

static Spending spending_of(const Job *job, const Record *record) {
    if (!record)
        return (Spending){0};
    return (Spending){record->tokens,
                      record->tokens && job->cost ? job->cost(record, job->players) : 0};
}

static bool take_record(Run *run, Record *record, GError **error) {
    const Job *job = run->job;
    run->result->done++;
    if (!job->next)
        return job->take(record, job->data, error);
    g_hash_table_insert(run->early, GUINT_TO_POINTER(record->task), record);
    bool is_taken = true;
    g_mutex_lock(&run->feature);
    for (void *due; is_taken && g_hash_table_steal_extended(
                                    run->early, GUINT_TO_POINTER(run->taken), NULL, &due);
         run->taken++)
        is_taken = job->take(due, job->data, error);
    g_mutex_unlock(&run->feature);
    return is_taken;
}

static bool take_stored(void *stored, void *data, GError **error) {
    Run *run = data;
    Record *record = stored;
    meter_add(&run->meter, spending_of(run->job, record));
    spending_add(&run->stored_spending, spending_of(run->job, record));
    run->earlier_ms = MAX(run->earlier_ms, record->elapsed_ms);
    if (record->is_provisional && run->job->go_on) {
        g_hash_table_insert(run->begun, GUINT_TO_POINTER(record->task), record);
        return true;
    }
    run->stored[record->task / 8] |= 1 << record->task % 8;
    if (!record->is_provisional)
        return take_record(run, record, error);
    g_array_append_val(run->failed, record->task);
    run->job->format.free(record);
    return true;
}

static bool is_stored(const Run *run, guint task) {
    return run->stored[task / 8] & 1 << task % 8;
}

static guint task_in_turn(const Job *job, guint turn) {
    guint size = MAX(1, job->tasks_per_unit);
    return job->order ? job->order[turn / size] * size + turn % size : turn;
}

static Next next_task(void *data, guint *task) {
    Run *run = data;
    if (g_atomic_int_get(&run->stopping) || !meter_check(&run->meter, ERROR_FATAL, NULL) ||
        g_cancellable_is_cancelled(run->cancel))
        return NEXT_NONE;
    for (; run->turn < run->job->tasks; run->turn++) {
        *task = task_in_turn(run->job, run->turn);
        if (is_stored(run, *task) || !shard_has_task(&run->header->shard, *task))
            continue;
        Next next = ask_feature(run, *task);
        run->turn += next == NEXT_START;
        return next;
    }
    // These come last: an engine that fails on them again may end the run.
    if (run->next_failed == run->failed->len)
        return NEXT_NONE;
    *task = g_array_index(run->failed, guint, run->next_failed++);
    return NEXT_START;
}

static void *work(void *data, void **worker, guint task) {
    Run *run = data;
    const Job *job = run->job;
    if (!*worker)
        *worker = worker_new(job->players, run->cancel, &run->meter);
    Completion *completion = g_new0(Completion, 1);
    completion->task = task;
    const Record *earlier = g_hash_table_lookup(run->begun, GUINT_TO_POINTER(task));
    completion->record = job->go_on
                             ? job->go_on(*worker, task, earlier, job->data, &completion->error)
                             : job->perform(*worker, task, job->data, &completion->error);
    gint64 tokens = worker_take_tokens(*worker) + (earlier ? earlier->tokens : 0);
    if (completion->record) {
        gint64 elapsed_ms = run->earlier_ms + (g_get_monotonic_time() - run->started) / 1000;
        *completion->record = (Record){task, elapsed_ms, tokens};
    }
    if (completion->error && (!is_passing(completion->error) || job->next))
        g_atomic_int_set(&run->stopping, 1);
    return completion;
}

static void store(Run *run, const Completion *completion, GError **error) {
    const Job *job = run->job;
    g_autoptr(json_t) encoded =
        run_line_mark(record_encode(&job->format, completion->record), run->header->part);
    bool fails_again =
        is_stored(run, completion->task) && record_is_provisional(job->kind, encoded);
    // After a torn line nothing more may be appended.
    run->unwritable =
        run->unwritable || (!fails_again && !run_writer_append(run->writer, encoded, error));
    Spending now = spending_of(job, completion->record);
    Spending before =
        spending_of(job, g_hash_table_lookup(run->begun, GUINT_TO_POINTER(completion->task)));
    if (!run->unwritable)
        spending_add(&run->stored_spending,
                     (Spending){now.tokens - before.tokens, now.cost - before.cost});
    if (run->unwritable || completion->error)
        job->format.free(completion->record);
    else
        take_record(run, completion->record, error);
}

static void deliver(void *data, void *result) {
    Run *run = data;
    g_autofree Completion *completion = result;
    GError *error = NULL;
    if (completion->record)
        store(run, completion, &error);
    if (error)
        g_clear_error(&completion->error);
    else
        error = completion->error;
    run->failures_in_a_row = error_is(error, ERROR_TRANSIENT) ? run->failures_in_a_row + 1 : 0;
    if (is_passing(error) && ++run->failures <= FAILURES_NAMED)
        g_warning("task %u is left for --resume: %s%s", completion->task, error->message,
                  run->failures == FAILURES_NAMED ? "; further ones are not named" : "");
    if (error && !is_passing(error))
        g_cancellable_cancel(run->cancel);
    if (error)
        halt(run, error);
    // A few rounds of nothing but failures are an outage.
    if (run->failures_in_a_row >= 2 * run->header->jobs + 3)
        g_atomic_int_set(&run->stopping, 1);
}

static void show_progress(const Run *run, bool finished) {
    if (!run->options->on_progress || has_human(run->job))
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

// The first tick comes before any record, and lets workers start while engines are being hashed.
static void tick(void *data) {
    Run *run = data;
    GError *error = NULL;
    if (!run_writer_begin(run->writer, &error)) {
        run->unwritable = true;
        g_cancellable_cancel(run->cancel);
        halt(run, error);
    }
    show_progress(run, false);
}

static void pass_on(G_GNUC_UNUSED GCancellable *signalled, gpointer cancel) {
    g_cancellable_cancel(cancel);
}

static Spending recall_waste(const char *path) {
    g_autoptr(RunHeader) header = run_file_header(path);
    const json_t *wasted = header ? json_object_get(header->about, "wasted") : NULL;
    return (Spending){field_int_within(wasted, "tokens", 0, G_MAXINT64 / 2),
                      MAX(0, field_real(wasted, "cost", 0))};
}

// A cap can cut an answer short. No record has its requests, but they count towards the next cap.
static void store_waste(const Run *run) {
    Spending spent = meter_spent(&run->meter);
    gint64 tokens = spent.tokens - run->stored_spending.tokens;
    double cost = MAX(0, spent.cost - run->stored_spending.cost);
    if (tokens <= 0)
        return;
    g_autofree char *price = spent.cost > 0 ? g_strdup_printf(" ($%.4f)", cost) : g_strdup("");
    if (tokens > run->wasted.tokens)
        g_warning("%" G_GINT64_FORMAT
                  " tokens%s went to %s that were not finished, and are in no report",
                  tokens, price, run->job->unit);
    const char *path = run->result->path;
    g_autoptr(LockedFile) lock = run->unwritable ? NULL : run_file_lock(path, false, NULL);
    g_autoptr(RunHeader) header = lock ? run_file_header(path) : NULL;
    if (header) {
        header->about = header->about ? header->about : json_object();
        json_object_set_new(header->about, "wasted",
                            json_pack("{sI,sf}", "tokens", (json_int_t)tokens, "cost", cost));
        run_file_replace_header(path, lock, header, NULL);
    }
}

static void run_workers(Run *run) {
    g_autoptr(GCancellable) cancel = run->cancel = g_cancellable_new();
    gulong link = g_cancellable_connect(cancel_on_signal(), G_CALLBACK(pass_on), cancel, NULL);
    process_allow(4 * JOB_MAX_WORKERS);
    run->resumed = run->result->done;
    run->started = g_get_monotonic_time();
    pool_run(&(Pool){run->header->jobs, run, next_task, work, (GDestroyNotify)worker_free, deliver,
                     tick});
    show_progress(run, true);
    g_cancellable_disconnect(cancel_on_signal(), link);

    // Only now is the total known, with the requests that were under way.
    GError *cap = NULL;
    if (!meter_check(&run->meter, ERROR_FATAL, &cap))
        halt(run, cap);

    JobResult *result = run->result;
    bool is_decided = ask_feature(run, run->taken) == NEXT_NONE;
    result->missing = is_decided ? 0 : run->total - MIN(result->done, run->total);
    if (result->missing == 0 && !run->unwritable)
        g_clear_error(&result->halted);
    else if (g_cancellable_is_cancelled(cancel_on_signal()))
        halt(run, g_error_new(STS_ERROR, ERROR_INTERRUPTED, "interrupted"));
}

RunHeader *job_header(const Job *job, const JobOptions *options) {
    RunHeader *header = run_header_new(job->kind, job->tasks);
    for (guint i = 0; i < job->players->len; i++) {
        PlayerInfo player = player_info_copy(&player_spec_at(job->players, i)->info);
        g_array_append_val(header->players, player);
    }
    header->part = options->part;
    header->plan = json_incref(job->plan);
    header->about = json_incref(job->about);
    if (options->shard.count > 1)
        header->shard =
            (Shard){options->shard.index, options->shard.count, MAX(1, job->tasks_per_unit)};
    guint workers = has_human(job)  ? 1
                    : options->jobs ? options->jobs
                                    : workers_for_machine(job->players);
    header->jobs = CLAMP(run_header_own_tasks(header), 1, workers);
    return header;
}

RunHeader *job_to_resume(const JobOptions *options, const char *kind, HeaderTest fits,
                         const void *data, const char **path) {
    g_autofree char *found = !options->resume ? NULL
                             : options->path  ? g_strdup(options->path)
                                              : run_path_newest(kind, fits, data);
    g_autoptr(RunHeader) header = found ? run_part_header(found, options->part) : NULL;
    if (path && found)
        *path = g_intern_string(found);
    return header && run_header_is(header, kind) ? g_steal_pointer(&header) : NULL;
}

static bool check_job(const Job *job, const JobOptions *options, GError **error) {
    if (job->tasks > RUN_MAX_TASKS)
        return refuse(error, ERROR_INPUT, "a run has at most %d %s", RUN_MAX_TASKS, job->unit);
    return !job->next || options->shard.count <= 1 ||
           refuse(error, ERROR_INPUT,
                  "--sprt and --early-stop need every result as it comes; leave out --shard");
}

static char *path_of(const Job *job, const JobOptions *options, const RunHeader *header,
                     GError **error) {
    return options->path ? g_strdup(options->path)
           : options->resume
               ? run_path_to_resume(header, options->keeps_size ? NULL : &job->growth, error)
               : run_path_new(header->kind, error);
}

static bool settle_prices(const Job *job, const JobOptions *options, const char *path,
                          RunHeader *header, GError **error) {
    if (options->resume)
        resume_recall_prices(path, header, job->players);
    return players_check_budget(job->players, &options->budget, error);
}

static bool are_all_hashing(const GPtrArray *players) {
    for (guint i = 0; i < players->len; i++)
        if (!player_spec_at(players, i)->info.hashing)
            return false;
    return true;
}

JobResult *job_run(const Job *job, const JobOptions *options, GError **error) {
    if (!check_job(job, options, error))
        return NULL;
    g_autoptr(JobResult) result = g_new0(JobResult, 1);
    g_autofree guint8 *stored = g_malloc0(job->tasks / 8 + 1);
    RunHeader *header = result->header = job_header(job, options);
    g_autoptr(GHashTable) early = g_hash_table_new_full(NULL, NULL, NULL, job->format.free);
    g_autoptr(GHashTable) begun = g_hash_table_new_full(NULL, NULL, NULL, job->format.free);
    g_autoptr(GArray) failed = g_array_new(FALSE, FALSE, sizeof(guint));
    Run run = {job,
               options,
               header,
               .stored = stored,
               .meter.budget = options->budget,
               .failed = failed,
               .begun = begun,
               .result = result,
               .early = early,
               .total = run_header_own_tasks(header)};
    result->path = path_of(job, options, header, error);
    if (result->path && options->resume)
        run.meter.spent = run.wasted = recall_waste(result->path);
    if (!result->path || !settle_prices(job, options, result->path, header, error) ||
        (options->resume && !resume_amend(result->path, header, &job->format, &job->growth, error)))
        return NULL;
    g_autoptr(RunWriter) writer = run.writer = run_writer_open(
        result->path, header, options->resume, &job->format, take_stored, &run, error);
    if (!writer || (!are_all_hashing(job->players) && !run_writer_begin(writer, error)))
        return NULL;
    if (result->done > 0)
        g_message("Resuming %s: %u of %u %s are done", result->path, result->done, run.total,
                  job->unit);
    else if (!options->path)
        g_message("Run file: %s", result->path);
    run_workers(&run);
    g_clear_pointer(&writer, run_writer_free);
    store_waste(&run);
    return g_steal_pointer(&result);
}

void job_result_free(JobResult *result) {
    if (!result)
        return;
    g_free(result->path);
    run_header_free(result->header);
    g_clear_error(&result->halted);
    g_free(result);
}

JobOutline *job_outline(const Job *job, const JobOptions *options, bool by_any_player,
                        GError **error) {
    if (!check_job(job, options, error))
        return NULL;
    g_autoptr(RunHeader) header = job_header(job, options);
    g_autofree char *path = options->resume ? path_of(job, options, header, error) : NULL;
    if ((options->resume && !path) || !settle_prices(job, options, path, header, error))
        return NULL;
    GArray *tasks =
        resume_tasks_to_do(path, header, by_any_player, &job->format, &job->growth, error);
    if (!tasks)
        return NULL;
    JobOutline outline = {tasks, run_header_own_tasks(header) - tasks->len, header->jobs};
    return g_memdup2(&outline, sizeof outline);
}

void job_outline_free(JobOutline *outline) {
    g_array_unref(outline->tasks);
    g_free(outline);
}
