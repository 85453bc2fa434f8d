// One player's results on a suite, and the conditions of the run. A run file of `rate` holds one
// such run, and one of `compare` holds two.
#pragma once

#include "job/header.h"
#include "rating/run/repeat.h"

#define CLASSIC_SUITE "sts-v3"

enum { MAX_EPOCHS = 1000 };
// The searches in a game of a comparison, which is adjudicated.
enum { PLIES_IN_A_GAME = 80 };

// What the header of such a file says beyond its players.
typedef struct {
    Suite *suite; // whose tables the points are from; when it is read from a file, without items
    guint64 seed;
    guint epochs; // how often each position is asked; at least 1
    bool is_comparison;
    guint limit;             // --limit, or 0
    const char *filter;      // --filter, interned, or NULL
    bool early_stop;         // the run ends once the sequential test has a verdict
    bool has_reference_time; // --getrating chose the time
    bool is_ccrl;            // see ccrl/standard.h
    bool is_review;          // the answers are the moves of games: see review/runs.h
    guint games;             // the most that a comparison plays after the positions
} RatingPlan;

// New references, for a RunHeader.
json_t *rating_plan_json(const RatingPlan *plan);
json_t *rating_about_json(const RatingPlan *plan);
// The caller frees its suite.
RatingPlan rating_plan_of(const RunHeader *header);
guint rating_epochs_of(const RunHeader *header);
guint rating_positions_of(const RunHeader *header);
// Whether they differ at most in which positions they take, and how often.
bool rating_plans_agree_but_for_size(const RunHeader *first, const RunHeader *second);

typedef struct {
    char *path; // the run file
    PlayerInfo player;
    RatingPlan plan;
    Shard shard;
    guint jobs;
    guint expected; // answers that the finished run, or shard, has
    gint64 elapsed_ms;
    GPtrArray *results;  // Result, in task order
    const char *created; // interned
    guint release;       // the major version of the program that began it
    Repeats repeats;
    GArray *probes; // see probes_ask; or NULL
} RatingRun;

void rating_run_free(RatingRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RatingRun, rating_run_free)

// An array with a RatingRun for each of the header's players. Takes over `results`, which holds the
// Results of them all in any order.
GPtrArray *rating_runs_new(const char *path, const RunHeader *header, const RatingPlan *plan,
                           GPtrArray *results);
// The same from a run file. Unless `suite` is NULL, the moves are scored again by its tables, and
// positions that it lacks are left out.
GPtrArray *rating_runs_load(const char *path, Suite *suite, bool keep_transcripts, GError **error);

// Keeps, of each of one file's runs, the positions whose id matches `filter`, unless that is NULL.
bool rating_runs_filter(GPtrArray *runs, const char *filter, GError **error);

// Fails when the run has no result.
bool rating_run_check_begun(const RatingRun *run, GError **error);
// The result with that id, which ends in "#2" for a second epoch, or with that number from 1.
const Result *rating_run_find(const RatingRun *run, const char *id, GError **error);

static inline bool rating_run_is_complete(const RatingRun *run) {
    return run->results->len >= run->expected;
}

// What its results are counted in.
static inline const char *rating_run_unit(const RatingRun *run) {
    return run->plan.epochs > 1 ? "answers" : "positions";
}
