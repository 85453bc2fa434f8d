// Lines from standard input, for one thread at a time. Nothing else may read it.
#pragma once

#include "base/cancel.h"

enum { INPUT_MAX_LINE_BYTES = 1 << 20 };

// The next line, stripped, printable and newly allocated. Fails with ERROR_INTERRUPTED at the end
// of the input and when `cancel` fires.
char *input_read_line(GCancellable *cancel, GError **error);
