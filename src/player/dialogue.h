// The line-by-line exchange with one engine process, whatever its protocol. After the first
// trouble every read gives NULL, so a protocol checks `status` once, at the end.
#pragma once

#include "io/process.h"

#include <stdio.h>

enum { DIALOGUE_RECENT_LINES = 8, DIALOGUE_RECENT_BYTES = 200 };

typedef struct {
    Process *process;
    ProcessStatus status;
    gint64 deadline;
    GCancellable *cancel; // borrowed
    FILE *log;            // borrowed, or NULL
    guint number;         // tells parallel engines apart in the log
    GString *unsent;
    char recent[DIALOGUE_RECENT_LINES][DIALOGUE_RECENT_BYTES];
    guint lines_read;
} Dialogue;

// The engine gets this program's environment without API keys and tokens.
Dialogue *dialogue_new(char **argv, FILE *log, GError **error);
// Says "quit" if all is well, ends the process and frees `dialogue`. Returns how it ended.
char *dialogue_end(Dialogue *dialogue);

// Queues a line; the next read sends all that are queued, in one write.
void dialogue_say(Dialogue *dialogue, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Sets the deadline to `wait_us` from now.
void dialogue_allow(Dialogue *dialogue, gint64 wait_us);
// The next line, which the caller may change; NULL on trouble.
char *dialogue_read(Dialogue *dialogue);
// Reads up to and including a line that equals `expected`.
bool dialogue_await(Dialogue *dialogue, const char *expected);
// Forgets the trouble if it was `expected`.
bool dialogue_forgive(Dialogue *dialogue, ProcessStatus expected);

// The engine's last lines, indented, for a message. Newly allocated.
char *dialogue_last_output(const Dialogue *dialogue);

// Cuts the next word off `*text`, in place; "" at the end.
char *dialogue_word(char **text);
