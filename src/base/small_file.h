// Reads a file of up to 1 MiB whole, such as a prompt template, a key or a calibration.
#pragma once

#include "base/error.h"

// The text with line feeds for line ends and no blanks at its end. Newly allocated.
char *small_file_read(const char *path, GError **error);
