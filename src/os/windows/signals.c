#include "os/signals.h"

#include "os/windows/wide.h"

#include <glib/gstdio.h>

static GCancellable *_Atomic watching;
static const char *_Atomic doomed_path;

// Runs on a thread of its own. FALSE lets Windows end the program.
static BOOL WINAPI on_event(DWORD event) {
    GCancellable *cancel = watching;
    const char *path = doomed_path;
    if (!cancel && path)
        g_unlink(path);
    g_cancellable_cancel(cancel);
    // When the console closes, the program ends as soon as this returns.
    if (cancel && event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return cancel != NULL;
}

static gpointer install(G_GNUC_UNUSED gpointer unused) {
    SetConsoleCtrlHandler(on_event, TRUE);
    return g_cancellable_new();
}

static GCancellable *installed(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, install, NULL);
}

GCancellable *cancel_on_signal(void) {
    GCancellable *cancel = installed();
    watching = cancel;
    return cancel;
}

void signals_remove_at_death(const char *path) {
    doomed_path = path;
    installed();
}
