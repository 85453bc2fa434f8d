#include "os/input.h"

#include "base/text.h"
#include "os/system.h"

static GCancellable *awaited_cancel;

// Not stdio, whose buffer a wait for input cannot see.
static size_t read_input(char *buffer, size_t size) {
    return system_read_input(buffer, size, awaited_cancel);
}

TextFile *input_file(void) {
    static TextFile *file;
    if (!file) {
        file = text_file_new("stdin");
        file->read = read_input;
        file->max_bytes = 1 << 20;
    }
    return file;
}

char *input_read_line(GCancellable *cancel, GError **error) {
    TextFile *file = input_file();
    awaited_cancel = cancel;
    if (!text_file_next_line(file, error) || (file->ended && !cancel_check(cancel, error)))
        return NULL;
    if (file->ended && file->line->len == 0)
        return refuse_null(error, ERROR_INTERRUPTED, "the input ended");
    return g_strstrip(text_line(file->line->str));
}
