// The lines after a run file's header: one record for each finished task.
#pragma once

#include "base/error.h"
#include "base/fields.h"

enum { RECORD_MAX_BYTES = 256 << 20 };

// What the job adds to every record. Each feature's record is a struct that starts with this.
typedef struct {
    guint task;
    gint64 elapsed_ms; // since the run began, without its pauses
    gint64 tokens;
    bool is_provisional; // set by the reader: see record_is_provisional
} Record;

// How one feature's records stand in a run file.
typedef struct {
    json_t *(*encode)(const void *record);
    void *(*decode)(const json_t *json, const void *context, GError **error);
    GDestroyNotify free;
    const void *context;
} RecordFormat;

// A record of any kind, for copying it as it is.
typedef struct {
    Record record;
    json_t *json;
} RawRecord;
extern const RecordFormat raw_format;

// Takes over `record`. Return false, with `error` set, to stop; the reader adds file and line.
typedef bool (*RecordFunc)(void *record, void *data, GError **error);

json_t *record_encode(const RecordFormat *format, const void *record);
void *record_decode(const RecordFormat *format, const json_t *json, GError **error);
// A header or a record.
void run_line_write(FILE *stream, const json_t *json);
// Whether the task is still to do, so that a later record replaces this one: an unfinished game, or
// an analysis without lines. `kind` is the run's.
bool record_is_provisional(const char *kind, const json_t *json);
