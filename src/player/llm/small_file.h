// Reads a prompt template or a key file whole.
#pragma once

#include "base/error.h"

// The text with line feeds for line ends and no blanks at its end. Newly allocated.
char *small_file_read(const char *path, GError **error);
