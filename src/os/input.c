#include "os/input.h"

#include "base/text.h"
#include "os/system.h"

// Not stdio, whose buffer a wait for input cannot see.
static char buffer[4096];
static size_t used, filled;

// Leaves the buffer empty at the end of the input.
static bool refill(GCancellable *cancel, GError **error) {
    used = 0;
    filled = system_read_input(buffer, sizeof buffer, cancel);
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
