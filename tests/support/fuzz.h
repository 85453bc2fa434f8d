// What the libFuzzer targets share.
#pragma once

#include "base/text_file.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The bytes as a file called `name`, or NULL when they are empty or no text.
static inline TextFile *fuzz_file(const uint8_t *data, size_t size, const char *name) {
    FILE *stream = size ? fmemopen((void *)data, size, "r") : NULL;
    return stream ? text_file_adopt(stream, name, NULL) : NULL;
}
