// Appends to a run file, so that a killed program loses no record.
#pragma once

#include "job/header.h"
#include "job/record.h"

typedef struct RunWriter RunWriter;

// Creates and locks the file. With `resume`, a file that exists must describe the same run, and its
// records go to `on_record`; without, it is refused.
RunWriter *run_writer_open(const char *path, const RunHeader *header, bool resume,
                           const RecordFormat *format, RecordFunc on_record, void *data,
                           GError **error);
// Writes the header of a new file, which waits for the players' hashes. Call it before any append;
// further calls do nothing.
bool run_writer_begin(RunWriter *writer, GError **error);
bool run_writer_append(RunWriter *writer, const json_t *record, GError **error);
void run_writer_free(RunWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunWriter, run_writer_free)
