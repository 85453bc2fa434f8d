// Writing results: a file that appears whole or not at all, and CSV rows that are safe to open in
// a spreadsheet.
#pragma once

#include "base/error.h"
#include "base/fields.h"

#include <stdio.h>

// Writes to `stream`; stream errors are checked by output_write.
typedef bool (*OutputWriter)(FILE *stream, void *data, GError **error);

// Whether `path` is a device, a pipe, or where this program's own output goes.
bool output_is_stream(const char *path);

// Runs `writer` on a temporary file and renames it to `path`. A stream is written directly.
bool output_write(const char *path, OutputWriter writer, void *data, GError **error);
bool output_write_text(const char *path, const char *text, GError **error);

// Fails with ERROR_INPUT when `path` could not be written: a check to make before a long run.
bool output_check(const char *path, GError **error);

// One row of a NULL-terminated list of cells. A cell that a spreadsheet would run as a formula gets
// a leading apostrophe; numbers stay numbers.
void output_csv_row(FILE *stream, const char *const *cells);
// A row of the values of `object`, after one of its keys if `with_header`.
void output_csv_object(FILE *stream, json_t *object, bool with_header);
