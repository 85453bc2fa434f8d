// Reads a run file: JSON Lines, a header and then one record a task.
#pragma once

#include "job/header.h"
#include "job/record.h"

typedef struct RunReader RunReader;

// Whether the file starts like a run file.
bool run_file_detect(const char *path);

// NULL unless it is a sound run file. The file is not left open, so it can be replaced.
RunHeader *run_file_header(const char *path);

RunReader *run_reader_open(const char *path, GError **error);
// The same two for either part of a file.
RunHeader *run_part_header(const char *path, Part part);
RunReader *run_part_open(const char *path, Part part, GError **error);
void run_reader_free(RunReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunReader, run_reader_free)

// Borrowed.
const RunHeader *run_reader_header(const RunReader *reader);
// Streams the records in file order, each task once and provisional ones last.
// A torn last line is left out.
bool run_reader_each(RunReader *reader, const RecordFormat *format, RecordFunc on_record,
                     void *data, GError **error);
// The same in task order, holding only an index in memory.
bool run_reader_each_in_order(RunReader *reader, const RecordFormat *format, RecordFunc on_record,
                              void *data, GError **error);
// Where the last whole record ends, before its line feed, once the records have been read.
gint64 run_reader_whole_bytes(const RunReader *reader);
// Writes the lines of that part as they are.
// Returns -1 on failure, else as run_reader_whole_bytes. With a NULL `stream`, it only does that.
gint64 run_part_copy(const char *path, Part part, FILE *stream, GError **error);
