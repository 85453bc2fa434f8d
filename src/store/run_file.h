// Run files: append-only JSON Lines, a header and then one record a task.
//
// The header has "format", "version", "kind", "tasks" (how many the whole run has), "players",
// "plan" (all else that decides the answers), and "shard" and "about" (for reports) where they
// apply. Each record has its "task" number; the rest depends on the kind.
#pragma once

#include "base/error.h"
#include "base/fields.h"

#define RUN_FORMAT_NAME "sts_rating-run"
enum { RUN_FORMAT_VERSION = 1, RUN_MAX_TASKS = 100000000, RUN_MAX_LINE_BYTES = 256 << 20 };

// `record` is borrowed. Return false, with `error` set, to stop; the reader adds file and line.
typedef bool (*RecordFunc)(json_t *record, void *data, GError **error);

// A header with the members that every kind has; takes over `players` and `plan`.
json_t *run_header_new(const char *kind, guint tasks, json_t *players, json_t *plan);
// Fails, naming the first difference, unless both headers describe the same run. Shards may differ.
bool run_header_check_same(const json_t *first, const json_t *second, GError **error);

// The shard, from 1, that does `task`.
guint run_header_shard_of(const json_t *header, guint task);
// Whether `task` belongs to the header's shard.
bool run_header_has_task(const json_t *header, guint task);
// How many do.
guint run_header_own_tasks(const json_t *header);
bool run_header_same_shard(const json_t *first, const json_t *second);
// For a member of "players".
bool run_player_is_engine(const json_t *player);

typedef struct RunReader RunReader;

// Whether the file starts like a run file.
bool run_file_detect(const char *path);

RunReader *run_reader_open(const char *path, GError **error);
void run_reader_free(RunReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunReader, run_reader_free)
// Borrowed.
json_t *run_reader_header(const RunReader *reader);
// Streams the records in file order, each task once. A torn last line is left out.
bool run_reader_each(RunReader *reader, RecordFunc on_record, void *data, GError **error);
// The same in task order, holding only an index in memory.
bool run_reader_each_in_order(RunReader *reader, RecordFunc on_record, void *data, GError **error);
// Where the last whole record ends, before its line feed, once the records have been read.
gint64 run_reader_whole_bytes(const RunReader *reader);

typedef struct RunWriter RunWriter;

// Creates and locks the file. With `resume`, a file that exists must describe the same run, and
// its records go to `on_record`; without, it is refused.
RunWriter *run_writer_open(const char *path, const json_t *header, bool resume,
                           RecordFunc on_record, void *data, GError **error);
bool run_writer_append(RunWriter *writer, const json_t *record, GError **error);
void run_writer_free(RunWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunWriter, run_writer_free)
