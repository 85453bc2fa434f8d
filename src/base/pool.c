#include "base/pool.h"

enum { TICK_US = 100 * 1000 };

typedef struct {
    const Pool *pool;
    GMutex lock;
    GAsyncQueue *results; // a worker that is done pushes the Shared itself
} Shared;

static bool take_task(Shared *shared, guint *task) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared->lock);
    return shared->pool->next(shared->pool->data, task);
}

static gpointer run_worker(gpointer data) {
    Shared *shared = data;
    const Pool *pool = shared->pool;
    void *state = NULL;
    guint task;
    while (take_task(shared, &task))
        g_async_queue_push(shared->results, pool->work(pool->data, &state, task));
    if (state)
        pool->retire(state);
    g_async_queue_push(shared->results, shared);
    return NULL;
}

void pool_run(const Pool *pool) {
    Shared shared = {.pool = pool, .results = g_async_queue_new()};
    g_mutex_init(&shared.lock);
    g_autofree GThread **threads = g_new(GThread *, pool->workers);
    for (guint i = 0; i < pool->workers; i++)
        threads[i] = g_thread_new("worker", run_worker, &shared);

    gint64 next_tick = 0;
    for (guint working = pool->workers; working > 0;) {
        void *result = g_async_queue_timeout_pop(shared.results, TICK_US);
        if (result == &shared)
            working--;
        else if (result)
            pool->deliver(pool->data, result);
        if (g_get_monotonic_time() >= next_tick) {
            pool->tick(pool->data);
            next_tick = g_get_monotonic_time() + TICK_US;
        }
    }
    for (guint i = 0; i < pool->workers; i++)
        g_thread_join(threads[i]);
    g_async_queue_unref(shared.results);
    g_mutex_clear(&shared.lock);
}
