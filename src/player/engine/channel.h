// The line-by-line dialogue with one engine process, whatever its protocol. After the first
// trouble every read gives NULL, so a protocol checks `status` once, at the end.
#pragma once

#include "os/process.h"

#include <stdio.h>

enum { CHANNEL_RECENT_LINES = 8, CHANNEL_RECENT_BYTES = 200 };

typedef struct {
    Process *process;
    ProcessStatus status;
    bool is_foreign; // with PROCESS_CLOSED: the engine speaks another protocol
    gint64 deadline;
    GCancellable *cancel; // borrowed
    FILE *log;            // borrowed, or NULL
    guint number;         // tells parallel engines apart in the log
    gulong pause_us;      // after each command, which is then sent at once; or 0
    GString *unsent;
    char recent[CHANNEL_RECENT_LINES][CHANNEL_RECENT_BYTES];
    guint lines_read;
} Channel;

// The engine gets this program's environment without API keys and tokens.
Channel *channel_new(char **argv, const char *folder, FILE *log, GError **error);
// Says "quit" if all is well, ends the process and frees `channel`.
void channel_end(Channel *channel);

// Queues a line; the next read sends all that are queued, in one write.
void channel_say_text(Channel *channel, const char *text);
void channel_say(Channel *channel, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Sends what is queued now.
void channel_send(Channel *channel);
// Sets the deadline to `wait_us` from now.
void channel_allow(Channel *channel, gint64 wait_us);
// The next line, which the caller may change; NULL on trouble.
char *channel_read(Channel *channel);
// Forgets the trouble if it was `expected`.
bool channel_forgive(Channel *channel, ProcessStatus expected);

// Why the channel is closed or flooded, newly allocated; NULL for any other status.
char *channel_trouble(const Channel *channel);
// The engine's last lines, indented, for a message. Newly allocated.
char *channel_last_output(const Channel *channel);
