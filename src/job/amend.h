// Rewrites a run file under another header. The file changes whole or not at all.
#pragma once

#include "job/reader.h"
#include "os/file.h"

// run_reader_each for a smaller run's file, with each record as the larger run would have it.
typedef bool (*RecordSource)(RunReader *reader, const void *context, RecordFunc on_record,
                             void *data, GError **error);

typedef struct {
    const RunHeader *header;
    const RecordFormat *format;
    RecordSource each;
    const void *context;
    LockedFile *lock;
} Amendment;

// Keeps every other run from writing the file, which is made if need be.
LockedFile *run_file_lock(const char *path, bool must_be_new, GError **error);
bool run_file_amend(const char *path, const Amendment *amendment, GError **error);
// The records stay as they are.
bool run_file_replace_header(const char *path, LockedFile *lock, const RunHeader *header,
                             GError **error);
