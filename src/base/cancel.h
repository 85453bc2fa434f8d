// Cancellation: the signals that end a run, and waiting that they can cut short.
#pragma once

#include "base/error.h"

#include <gio/gio.h>

// Fires on SIGINT, SIGTERM or SIGHUP. The first call installs the handlers; until then a signal
// ends the program as usual. Borrowed; lives as long as the program.
GCancellable *cancel_on_signal(void);

// False, with ERROR_INTERRUPTED, once `cancel` (which may be NULL) has fired.
bool cancel_check(GCancellable *cancel, GError **error);

// Sleeps until `deadline` on g_get_monotonic_time's clock; fails as cancel_check does.
bool cancel_sleep_until(GCancellable *cancel, gint64 deadline, GError **error);
// A timeout for g_poll: rounded up, and 0 once `deadline` has passed.
int milliseconds_until(gint64 deadline);
