#include "base/cancel.h"

#include <glib-unix.h>

static gboolean fire(gpointer cancel) {
    g_cancellable_cancel(cancel);
    return G_SOURCE_CONTINUE;
}

static gpointer dispatch_signals(gpointer context) {
    for (;;)
        g_main_context_iteration(context, TRUE);
    return NULL;
}

static gpointer watch_signals(G_GNUC_UNUSED gpointer unused) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    GCancellable *cancel = g_cancellable_new();
    GMainContext *context = g_main_context_new();
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction current;
        sigaction(signals[i], NULL, &current);
        if (signals[i] == SIGHUP && current.sa_handler == SIG_IGN)
            continue; // nohup asked for this
        g_autoptr(GSource) source = g_unix_signal_source_new(signals[i]);
        g_source_set_callback(source, fire, cancel, NULL);
        g_source_attach(source, context);
    }
    g_thread_unref(g_thread_new("signals", dispatch_signals, context));
    return cancel;
}

GCancellable *cancel_on_signal(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, watch_signals, NULL);
}

bool cancel_check(GCancellable *cancel, GError **error) {
    return !g_cancellable_is_cancelled(cancel) || refuse(error, ERROR_INTERRUPTED, "interrupted");
}

int milliseconds_until(gint64 deadline) {
    gint64 left = deadline - g_get_monotonic_time();
    return left <= 0 ? 0 : (int)MIN(left / 1000 + 1, G_MAXINT);
}

bool cancel_sleep_until(GCancellable *cancel, gint64 deadline, GError **error) {
    GPollFD wake = {0};
    bool pollable = g_cancellable_make_pollfd(cancel, &wake);
    for (int wait; !g_cancellable_is_cancelled(cancel) && (wait = milliseconds_until(deadline));)
        g_poll(&wake, pollable, wait);
    if (pollable)
        g_cancellable_release_fd(cancel);
    return cancel_check(cancel, error);
}
