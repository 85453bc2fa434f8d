// A child process that speaks in lines. It and everything it starts die with this program, however
// that ends. Deadlines are absolute, on g_get_monotonic_time's clock.
#pragma once

#include "base/cancel.h"

typedef struct Process Process;

typedef enum {
    PROCESS_OK,
    PROCESS_TIMED_OUT,
    PROCESS_CLOSED, // it has ended, or closed its input or output
    PROCESS_CANCELLED,
    PROCESS_FLOODED,
} ProcessStatus;

// The longest line, and the most output between two writes.
enum { PROCESS_MAX_LINE_BYTES = 1 << 20, PROCESS_MAX_REPLY_BYTES = 64 << 20 };

// `argv[0]` is an absolute path. It runs in `folder`, or in the current one for NULL.
Process *process_spawn(char **argv, const char *folder, char **environment, GError **error);

// An exit with status 0 may be that of a launcher, which leaves its pipes to what it started. If
// the process still runs at this call, it is no launcher, and any later exit is PROCESS_CLOSED.
void process_expect_to_stay(Process *process);

ProcessStatus process_write(Process *process, const char *text, size_t length, gint64 deadline);

// The next line of stdout or stderr, without its line end. The caller may change it; it lasts until
// the next read.
ProcessStatus process_read_line(Process *process, gint64 deadline, GCancellable *cancel,
                                char **line);
// Lets output gather unread. Does nothing where the system cannot sleep for under a millisecond.
void process_nap(gint64 microseconds);
// Drops whole lines that were received but not read.
void process_drop_lines(Process *process);

// After PROCESS_CLOSED: "exit status 1", "Segmentation fault", "closed its output". Newly
// allocated.
char *process_why_closed(const Process *process);

// The files of the programs that it and its children run now, apart from the system's own tools.
// Empty where the system does not tell. Freed with g_strfreev.
char **process_programs(const Process *process);
// Closes its input, gives it until `deadline` to exit, kills what is left and frees `process`.
void process_end(Process *process, gint64 deadline);

// Raises the system's limits so that about `count` children can run at once.
void process_allow(guint count);
int process_own_id(void);
