// The one loop behind every long command. It runs numbered tasks on parallel workers, writes a
// record for each to a run file, shows progress, and resumes.
#pragma once

#include "base/pool.h"
#include "job/resume.h"
#include "job/run_path.h"
#include "job/worker.h"

enum { JOB_MAX_WORKERS = 1024 };

// What a feature gives the loop. Everything is borrowed.
typedef struct {
    const char *kind;     // see RunHeader
    const char *unit;     // for progress: "positions", "games"
    guint tasks;          // at most
    guint tasks_per_unit; // consecutive tasks that stay in one shard; 0 means 1
    GPtrArray *players;   // PlayerSpec
    json_t *plan, *about; // see RunHeader
    const guint *order;   // the units in the order of their start; NULL for that of their numbers
    RecordFormat format;
    void *data;

    // Whether to start `task`, judged by the records taken so far. With it, `take` gets the records
    // in task order, and no task starts after one has failed, so that -j changes no choice. It
    // never runs at the same time as `take`, and may be asked again. NULL starts every task.
    Next (*next)(void *data, guint task);
    // On a worker's thread: the task's record. A task that fails with ERROR_TRANSIENT is left for
    // --resume; any other error stops the run.
    void *(*perform)(Worker *worker, guint task, void *data, GError **error);
    // In place of `perform`, where a failure would waste what was paid for. Beside the error it may
    // give a provisional record of the work so far, which --resume brings back as `earlier`.
    void *(*go_on)(Worker *worker, guint task, const void *earlier, void *data, GError **error);
    // On the calling thread: gets each record once, those of an earlier start too.
    RecordFunc take;
    // Optional, on the calling thread: a few words for the progress line, newly allocated.
    char *(*status)(void *data);
    // Needed where a model may play: what the record's answers cost, at the players' prices.
    double (*cost)(const void *record, const GPtrArray *players);
    Growth growth; // optional
} Job;

typedef struct {
    const char *unit;
    guint done, total;
    double seconds_left; // negative while unknown
    const char *status;
    bool finished;
} Progress;

typedef struct {
    const char *path; // the run file; NULL picks one under sts-runs/ and says so
    bool resume;
    Part part;       // for PART_GAMES, `path` is a run that `resume` adds them to
    bool keeps_size; // --resume takes no run that it would have to enlarge
    guint jobs;      // 0: what the machine allows
    Shard shard;
    Budget budget;
    void (*on_progress)(const Progress *progress); // may be NULL
} JobOptions;

typedef struct {
    char *path; // the run file
    RunHeader *header;
    guint done;     // records in it
    guint missing;  // tasks of this shard still to do; 0 once `next` wants no more
    GError *halted; // why tasks are missing (ERROR_INTERRUPTED after a signal); NULL if none is
} JobResult;

// The header that job_run writes.
RunHeader *job_header(const Job *job, const JobOptions *options);
// The run of that kind that --resume takes up: the one that --out names, or else the newest that
// `fits`. NULL when there is none. `path`, unless it is NULL, gets its file as an interned string.
RunHeader *job_to_resume(const JobOptions *options, const char *kind, HeaderTest fits,
                         const void *data, const char **path);
// NULL when nothing could be run.
JobResult *job_run(const Job *job, const JobOptions *options, GError **error);
void job_result_free(JobResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobResult, job_result_free)

// What job_run would do.
typedef struct {
    GArray *tasks; // guint: those that it would perform
    guint stored;  // the number that --resume would leave out
    guint jobs;
} JobOutline;

// Writes nothing. With `by_any_player`, --resume takes a run file of other players too.
JobOutline *job_outline(const Job *job, const JobOptions *options, bool by_any_player,
                        GError **error);
void job_outline_free(JobOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobOutline, job_outline_free)
