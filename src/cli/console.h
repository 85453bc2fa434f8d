// Everything that goes to stderr: notices, warnings, errors and progress.
#pragma once

#include "job/job.h"

// Routes g_message and g_warning here.
void console_open(void);
void console_error(const char *message);
// A bar on a terminal; elsewhere a line at each tenth.
void console_progress(const Progress *progress);
