// What the libFuzzer targets share.
#pragma once

#include "base/text_file.h"

#include <glib/gstdio.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The bytes as a file called `name`, or NULL when they are empty or no text.
static inline TextFile *fuzz_file(const uint8_t *data, size_t size, const char *name) {
    return size ? text_file_of_bytes((const char *)data, size, name, NULL) : NULL;
}

// The bytes as a file with a path, for code that opens its own. Each call overwrites it.
static inline const char *fuzz_path(const uint8_t *data, size_t size) {
    static char *path;
    if (!path)
        g_close(g_file_open_tmp("sts-fuzz-XXXXXX", &path, NULL), NULL);
    g_assert(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                      G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
