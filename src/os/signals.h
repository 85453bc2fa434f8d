// The signals that end a run.
#pragma once

#include "base/cancel.h"

// Fires on Ctrl-C, or when the program is told to end. The first call installs the handlers; until
// then a signal ends the program as usual. Borrowed; lives as long as the program.
GCancellable *cancel_on_signal(void);

// Until it is called with NULL, a signal that ends the program first removes this file. Borrows
// `path`.
void signals_remove_at_death(const char *path);
