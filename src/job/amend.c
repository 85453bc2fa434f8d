#include "job/amend.h"

#include "os/file.h"
#include "os/output.h"

#include <errno.h>

typedef struct {
    const char *path;
    const Amendment *amendment;
    FILE *stream;
} Copy;

static void write_line(FILE *stream, const json_t *json) {
    json_dumpf(json, stream, JSON_COMPACT);
    fputc('\n', stream);
}

static bool copy_record(void *record, void *data, G_GNUC_UNUSED GError **error) {
    const Copy *copy = data;
    g_autoptr(json_t) json = record_encode(copy->amendment->format, record);
    write_line(copy->stream, json);
    copy->amendment->format->free(record);
    return true;
}

static bool write_amended(FILE *stream, const void *data, GError **error) {
    Copy copy = *(const Copy *)data;
    copy.stream = stream;
    g_autoptr(json_t) header = run_header_to_json(copy.amendment->header);
    write_line(stream, header);
    g_autoptr(RunReader) reader = run_reader_open(copy.path, error);
    if (!reader ||
        !copy.amendment->each(reader, copy.amendment->context, copy_record, &copy, error))
        return false;
    locked_file_give_way(copy.amendment->lock);
    return true;
}

LockedFile *run_file_lock(const char *path, bool must_be_new, GError **error) {
    LockedFile *file = locked_file_open(path, must_be_new);
    if (!file && errno == EEXIST)
        return refuse_null(
            error, ERROR_INPUT,
            "%s exists. Add --resume to go on with it, or name another file with --out", path);
    if (!file && errno == EBUSY)
        return refuse_null(error, ERROR_INPUT, "another run is writing %s", path);
    if (!file)
        refuse_to_write(error, ERROR_INPUT, path);
    return file;
}

bool run_file_amend(const char *path, const Amendment *amendment, GError **error) {
    return output_write(path, write_amended, &(Copy){path, amendment}, error);
}

// A record of any kind.
typedef struct {
    Record record;
    json_t *json;
} Verbatim;

static json_t *encode_verbatim(const void *record) {
    return json_incref(((const Verbatim *)record)->json);
}

static void *decode_verbatim(const json_t *json, G_GNUC_UNUSED const void *context,
                             G_GNUC_UNUSED GError **error) {
    return g_memdup2(&(Verbatim){.json = json_incref((json_t *)json)}, sizeof(Verbatim));
}

static void free_verbatim(void *record) {
    json_decref(((Verbatim *)record)->json);
    g_free(record);
}

static bool each_verbatim(RunReader *reader, const void *format, RecordFunc on_record, void *data,
                          GError **error) {
    return run_reader_each(reader, format, on_record, data, error);
}

bool run_file_replace_header(const char *path, LockedFile *lock, const RunHeader *header,
                             GError **error) {
    static const RecordFormat verbatim = {encode_verbatim, decode_verbatim, free_verbatim};
    return run_file_amend(path, &(Amendment){header, &verbatim, each_verbatim, &verbatim, lock},
                          error);
}
