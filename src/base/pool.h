// A pool of worker threads that take numbered tasks in order and hand their results to the one
// thread that called pool_run.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    NEXT_START,
    NEXT_WAIT, // ask again after a result has been delivered
    NEXT_NONE,
} Next;

typedef struct {
    guint workers;
    void *data;
    // Under the pool's lock. NEXT_START comes with the task.
    Next (*next)(void *data, guint *task);
    // On a worker's thread. `state` starts as NULL and belongs to that worker. The result is not
    // NULL.
    void *(*work)(void *data, void **state, guint task);
    void (*retire)(void *state);
    // On the calling thread: takes over a result.
    void (*deliver)(void *data, void *result);
    // On the calling thread: before the first result, and then about ten times a second.
    void (*tick)(void *data);
} Pool;

// Returns when every started task has been delivered and every worker has retired.
void pool_run(const Pool *pool);
