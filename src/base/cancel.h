// Checking for a cancellation, and waiting that one can cut short.
#pragma once

#include "base/error.h"

#include <gio/gio.h>

// False, with ERROR_INTERRUPTED, once `cancel` (which may be NULL) has fired.
bool cancel_check(GCancellable *cancel, GError **error);

// Sleeps until `deadline` on g_get_monotonic_time's clock; fails as cancel_check does.
bool cancel_sleep_until(GCancellable *cancel, gint64 deadline, GError **error);
// A timeout for g_poll: rounded up, and 0 once `deadline` has passed.
int milliseconds_until(gint64 deadline);
