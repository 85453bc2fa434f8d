#include "base/pool.h"

enum { TICK_US = 100 * 1000 };
// Waking the calling thread costs as much as the quickest tasks, so their results gather first.
enum { QUICK_US = 500, BATCH = 16, MAX_UNDELIVERED = 2 * BATCH };

typedef struct {
    const Pool *pool;
    GMutex lock;
    GCond delivered;
    guint undelivered;    // tasks taken; bounded, so that fast workers cannot fill the memory
    GAsyncQueue *results; // a worker that is done pushes the Shared itself
    GAsyncQueue *bell;    // wakes the calling thread
} Shared;

static void ring(Shared *shared) {
    g_async_queue_push(shared->bell, shared);
}

static bool take_task(Shared *shared, guint *task) {
    g_mutex_lock(&shared->lock);
    Next next = NEXT_WAIT;
    for (;;) {
        if (shared->undelivered < shared->pool->workers + MAX_UNDELIVERED)
            next = shared->pool->next(shared->pool->data, task);
        if (next != NEXT_WAIT || shared->undelivered == 0)
            break;
        ring(shared);
        g_cond_wait(&shared->delivered, &shared->lock);
    }
    bool taken = next == NEXT_START;
    shared->undelivered += taken;
    g_mutex_unlock(&shared->lock);
    return taken;
}

static void deliver(Shared *shared, void *result) {
    shared->pool->deliver(shared->pool->data, result);
    g_mutex_lock(&shared->lock);
    shared->undelivered--;
    g_cond_broadcast(&shared->delivered);
    g_mutex_unlock(&shared->lock);
}

static gpointer run_worker(gpointer data) {
    Shared *shared = data;
    const Pool *pool = shared->pool;
    void *state = NULL;
    guint task;
    while (take_task(shared, &task)) {
        gint64 started = g_get_monotonic_time();
        g_async_queue_push(shared->results, pool->work(pool->data, &state, task));
        if (g_get_monotonic_time() - started > QUICK_US ||
            g_async_queue_length(shared->results) >= BATCH)
            ring(shared);
    }
    ring(shared);
    if (state)
        pool->retire(state);
    g_async_queue_push(shared->results, shared);
    ring(shared);
    return NULL;
}

void pool_run(const Pool *pool) {
    Shared shared = {.pool = pool, .results = g_async_queue_new(), .bell = g_async_queue_new()};
    g_mutex_init(&shared.lock);
    g_cond_init(&shared.delivered);
    g_autofree GThread **threads = g_new(GThread *, pool->workers);
    for (guint i = 0; i < pool->workers; i++)
        threads[i] = g_thread_new("worker", run_worker, &shared);

    gint64 next_tick = 0;
    for (guint working = pool->workers; working > 0;) {
        if (g_get_monotonic_time() >= next_tick) {
            pool->tick(pool->data);
            next_tick = g_get_monotonic_time() + TICK_US;
        }
        g_async_queue_timeout_pop(shared.bell, TICK_US);
        for (int waiting = g_async_queue_length(shared.results); waiting > 0; waiting--) {
            void *result = g_async_queue_timeout_pop(shared.results, 0);
            if (result == &shared)
                working--;
            else
                deliver(&shared, result);
        }
    }
    for (guint i = 0; i < pool->workers; i++)
        g_thread_join(threads[i]);
    g_async_queue_unref(shared.results);
    g_async_queue_unref(shared.bell);
    g_cond_clear(&shared.delivered);
    g_mutex_clear(&shared.lock);
}
