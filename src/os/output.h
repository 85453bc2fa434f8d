// Writes a result to a file that appears whole or not at all.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Writes `data` to `stream`; output_write checks the stream for errors.
typedef bool (*OutputWriter)(FILE *stream, const void *data, GError **error);

// Whether `path` is a device, a pipe, or where this program's own output goes.
bool output_is_stream(const char *path);
// Runs `writer` on a temporary file and renames it to `path`. A stream is written directly.
bool output_write(const char *path, OutputWriter writer, const void *data, GError **error);
// The same, but it fails if a file with other content is there.
bool output_create(const char *path, OutputWriter writer, const void *data, GError **error);
// Adds to the end of the file instead.
bool output_append(const char *path, OutputWriter writer, const void *data, GError **error);
bool output_write_text(const char *path, const char *text, GError **error);
// Fails with ERROR_INPUT when `path` could not be written: a check to make before a long run.
bool output_check(const char *path, GError **error);
