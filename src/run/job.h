// The one loop behind every long command. It runs numbered tasks on parallel workers, writes a
// record for each to a run file, shows progress, and resumes.
#pragma once

#include "player/player.h"
#include "store/run_file.h"

// One worker's instances of the job's players, each started when first asked.
typedef struct Crew Crew;

// player_play for the job's player `index`; fills in `request->cancel` and counts tokens.
Answer *crew_play(Crew *crew, guint index, Request *request, GError **error);
// Ends that instance, to free its memory; a later request starts another.
void crew_dismiss(Crew *crew, guint index);

typedef struct {
    const char *kind; // the header's: "rate", "analyze", "match", …
    const char *unit; // for progress: "positions", "games"
    guint tasks;
    guint tasks_per_unit; // consecutive tasks that stay in one shard; 0 means 1
    GPtrArray *players;   // PlayerSpec; borrowed
    json_t *plan;         // borrowed: all but the players that decides the records
    json_t *about;        // borrowed, or NULL: more for reports, which may differ on resume
    void *data;

    // On a worker's thread: the task's record, to which the job adds "task". A task that fails with
    // ERROR_TRANSIENT is left for --resume; any other error stops the run.
    json_t *(*perform)(Crew *crew, guint task, void *data, GError **error);
    // Optional, on the calling thread: sees each record once, stored ones first, in any order.
    RecordFunc collect;
    // Optional, on the calling thread: true when the remaining tasks are not needed.
    bool (*is_decided)(void *data);
    // The decision takes the tasks in order, so none is started after one has failed.
    bool is_sequential;
    // Optional, on the calling thread: a few words for the progress line, newly allocated.
    char *(*status)(void *data);
    // Optional, on the calling thread: sees the header before any record.
    bool (*begin)(json_t *header, void *data, GError **error);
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
    guint jobs;                                    // 0: what the machine allows
    guint shard_index, shard_count;                // from 1; both 0 for the whole run
    gint64 max_total_tokens;                       // 0: no cap
    void (*on_progress)(const Progress *progress); // may be NULL
} JobOptions;

typedef struct {
    char *path;     // the run file
    guint done;     // records in it
    guint missing;  // tasks of this shard still to do; 0 once decided
    GError *halted; // why tasks are missing (ERROR_INTERRUPTED after a signal); NULL if none is
} JobResult;

// NULL when nothing could be run.
JobResult *job_run(const Job *job, const JobOptions *options, GError **error);
void job_result_free(JobResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobResult, job_result_free)
