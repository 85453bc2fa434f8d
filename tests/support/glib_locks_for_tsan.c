// GLib locks with raw futexes, which ThreadSanitizer cannot see. A thread-sanitized build links
// these wrappers (ld --wrap), which tell it of the orderings that GLib promises.
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, gpointer item) {
    __tsan_release(queue);
    __real_g_async_queue_push(queue, item);
}

WRAP(gpointer, g_async_queue_timeout_pop, GAsyncQueue *queue, guint64 timeout) {
    gpointer item = __real_g_async_queue_timeout_pop(queue, timeout);
    if (item)
        __tsan_acquire(queue);
    return item;
}

typedef struct {
    GOnce *once;
    GThreadFunc function;
    gpointer argument;
} FirstCall;

static gpointer call_and_release(gpointer data) {
    FirstCall *call = data;
    gpointer result = call->function(call->argument);
    __tsan_release((void *)&call->once->status);
    return result;
}

WRAP(gpointer, g_once_impl, GOnce *once, GThreadFunc function, gpointer argument) {
    gpointer result =
        __real_g_once_impl(once, call_and_release, &(FirstCall){once, function, argument});
    __tsan_acquire((void *)&once->status);
    return result;
}

void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

#define UNWATCHED(statement)                                                                       \
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);                                                 \
    statement;                                                                                     \
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__)

// GLib keeps the eventfd and the handlers of a GCancellable under locks of its own.
WRAP(void, g_cancellable_release_fd, GCancellable *cancel) {
    UNWATCHED(__real_g_cancellable_release_fd(cancel));
}

WRAP(gulong, g_cancellable_connect, GCancellable *cancel, GCallback callback, gpointer data,
     GDestroyNotify destroy) {
    UNWATCHED(gulong handler = __real_g_cancellable_connect(cancel, callback, data, destroy));
    return handler;
}

WRAP(void, g_cancellable_disconnect, GCancellable *cancel, gulong handler) {
    UNWATCHED(__real_g_cancellable_disconnect(cancel, handler));
}

WRAP(void, g_cancellable_cancel, GCancellable *cancel) {
    UNWATCHED(__real_g_cancellable_cancel(cancel));
}

// That eventfd again, a GAsyncQueue's links and the cached time zone, which GLib likewise locks,
// and the inside of a GRWLock, which it makes atomically on first use.
const char *__tsan_default_suppressions(void) {
    return "race:eventfd\nrace:g_queue_pop_tail\nrace:g_time_zone_\nrace:g_rw_lock_\n";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
