// Lines from standard input, for one thread at a time. Nothing else may read it.
#pragma once

#include "base/cancel.h"
#include "base/text_file.h"

// It gives each line as soon as that is there. Borrowed.
TextFile *input_file(void);

// The next line, stripped, printable and newly allocated. Fails with ERROR_INTERRUPTED at the end
// of the input and when `cancel` fires.
char *input_read_line(GCancellable *cancel, GError **error);
