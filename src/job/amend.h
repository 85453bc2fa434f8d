// Rewrites a run file under another header. The file changes whole or not at all.
#pragma once

#include "job/reader.h"

// run_reader_each for a smaller run's file, with each record as the larger run would have it.
typedef bool (*RecordSource)(RunReader *reader, const void *context, RecordFunc on_record,
                             void *data, GError **error);

typedef struct {
    const RunHeader *header;
    const RecordFormat *format;
    RecordSource each;
    const void *context;
} Amendment;

bool run_file_amend(const char *path, const Amendment *amendment, GError **error);
// The records stay as they are.
bool run_file_replace_header(const char *path, const RunHeader *header, GError **error);
