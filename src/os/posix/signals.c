#include "os/signals.h"

#include <glib-unix.h>
#include <unistd.h>

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
static const char *_Atomic doomed_path;

static gboolean fire(gpointer cancel) {
    g_cancellable_cancel(cancel);
    return G_SOURCE_CONTINUE;
}

static gpointer dispatch_signals(G_GNUC_UNUSED gpointer unused) {
    for (;;)
        g_main_context_iteration(NULL, TRUE);
    return NULL;
}

static gpointer install_handlers(G_GNUC_UNUSED gpointer unused) {
    GCancellable *cancel = g_cancellable_new();
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction current;
        sigaction(signals[i], NULL, &current);
        if (signals[i] != SIGHUP || current.sa_handler != SIG_IGN) // as nohup leaves it
            g_unix_signal_add(signals[i], fire, cancel);
    }
    g_thread_unref(g_thread_new("signals", dispatch_signals, NULL));
    return cancel;
}

GCancellable *cancel_on_signal(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, install_handlers, NULL);
}

static void remove_and_die(int number) {
    const char *path = doomed_path;
    if (path)
        unlink(path);
    raise(number);
}

void signals_remove_at_death(const char *path) {
    doomed_path = path;
    for (size_t i = 0; path && i < G_N_ELEMENTS(signals); i++) {
        struct sigaction current;
        sigaction(signals[i], NULL, &current);
        if (current.sa_handler == SIG_DFL)
            sigaction(signals[i],
                      &(struct sigaction){.sa_handler = remove_and_die, .sa_flags = SA_RESETHAND},
                      NULL);
    }
}
