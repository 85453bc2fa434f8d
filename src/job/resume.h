// Takes up a run file with a job that may ask for more than the file's first one did.
#pragma once

#include "job/reader.h"
#include "os/file.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LockedFile, locked_file_close)

// How a feature fits the records of a smaller run into a larger one.
typedef struct {
    // Whether the plan of `header` is that of `stored` with more tasks. NULL when none ever is.
    bool (*extends)(const RunHeader *header, const RunHeader *stored);
    // run_reader_each for the smaller run's file, with each record as the larger run would have it.
    bool (*each)(RunReader *reader, const void *context, RecordFunc on_record, void *data,
                 GError **error);
    const void *context;
} Growth;

// Keeps every other run from writing the file, which is made if need be.
LockedFile *run_file_lock(const char *path, bool must_be_new, GError **error);
// The records stay as they are. The file changes whole or not at all.
bool run_file_replace_header(const char *path, LockedFile *lock, const RunHeader *header,
                             GError **error);

// Fails unless the run of `header` can go on from that of `stored`, which is at `path`.
bool resume_check(const char *path, const RunHeader *stored, const RunHeader *header,
                  const Growth *growth, GError **error);
// Gives the header's players, and their PlayerSpecs, the prices stored at `path` that they lack.
void resume_recall_prices(const char *path, RunHeader *header, GPtrArray *specs);
// When `path` holds a smaller run or other prices, puts a file with `header`'s size and prices and
// the same answers in its place.
bool resume_amend(const char *path, const RunHeader *header, const RecordFormat *format,
                  const Growth *growth, GError **error);
// A new array of guint: the tasks of `header`'s shard that the file at `path` lacks. `path` may be
// NULL, or name no file yet. With `by_any_player`, the file's players may be other ones.
GArray *resume_tasks_to_do(const char *path, const RunHeader *header, bool by_any_player,
                           const RecordFormat *format, const Growth *growth, GError **error);
