// The job that asks players for a move in each position of a suite.
//
// With P players, task t is position t / P for player t % P. A record is the position (see
// suite/item_json.h) with "answer", "points", "classic_points" on the v3 table where it applies,
// and "played" for a puzzle of several moves.
#pragma once

#include "run/job.h"
#include "suite/index.h"

typedef struct {
    const Suite *suite;
    GPtrArray *players;
    guint64 seed;
    json_t *plan, *about; // the header's; the caller may add to them
    Suite *classic;       // sts-v3, when `suite` is a later STS and v3 could be had
    SuiteIndex *classic_index;
    void *observer; // for the caller's Job callbacks, whose `data` is this struct
} RateTasks;

// Borrows `suite` and `players`. `near` is a file beside which sts-v3 may lie, or NULL.
RateTasks *rate_tasks_new(const Suite *suite, GPtrArray *players, guint64 seed, const char *near);
void rate_tasks_free(RateTasks *tasks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RateTasks, rate_tasks_free)

// A job of kind "rate", to which the caller adds the optional callbacks.
Job rate_job(RateTasks *tasks);

// What the first player would be sent first, as player_spec_preview gives it.
char *rate_preview(const RateTasks *tasks);
