// What this machine, and any container around the program, can offer.
#pragma once

#include <glib.h>

// Physical cores that the program may run on, within its CPU quota. At least 1.
guint machine_cores(void);
// Memory that can be taken without swapping, within the container's limit.
gint64 machine_free_mib(void);

// The processor time that the calling thread has used.
double machine_thread_ms(void);
