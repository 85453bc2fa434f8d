#include "base/cancel.h"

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
