#include "os/input.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// Not stdio, whose buffer poll cannot see.
static char buffer[4096];
static size_t used, filled;

// Leaves the buffer empty at the end of the input.
static bool refill(GCancellable *cancel, GError **error) {
    GPollFD waits[2] = {{STDIN_FILENO, G_IO_IN}};
    bool pollable = g_cancellable_make_pollfd(cancel, &waits[1]);
    ssize_t count = -1;
    while (count < 0 && !g_cancellable_is_cancelled(cancel)) {
        if (g_poll(waits, 1 + pollable, -1) <= 0 || !waits[0].revents)
            continue;
        count = read(STDIN_FILENO, buffer, sizeof buffer);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            count = 0; // the terminal is gone
    }
    if (pollable)
        g_cancellable_release_fd(cancel);
    used = 0;
    filled = (size_t)MAX(count, 0);
    return cancel_check(cancel, error);
}

char *input_read_line(GCancellable *cancel, GError **error) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (;;) {
        if (used == filled && !refill(cancel, error))
            return NULL;
        if (filled == 0 && line->len == 0)
            return refuse_null(error, ERROR_INTERRUPTED, "the input ended");
        if (filled == 0 || buffer[used++] == '\n')
            break;
        g_string_append_c(line, buffer[used - 1]);
        if (line->len > INPUT_MAX_LINE_BYTES)
            return refuse_null(error, ERROR_INPUT, "a line of input is longer than 1 MiB");
    }
    return g_strstrip(text_line(line->str + text_mark_length(line->str)));
}
