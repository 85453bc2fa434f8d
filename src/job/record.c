#include "job/record.h"

json_t *record_encode(const RecordFormat *format, const void *record) {
    const Record *own = record;
    json_t *json = format->encode(record);
    field_set_int(json, "task", own->task);
    field_set_int(json, "elapsed_ms", own->elapsed_ms);
    if (own->tokens)
        field_set_int(json, "tokens", own->tokens);
    return json;
}

void *record_decode(const RecordFormat *format, const json_t *json, GError **error) {
    if (!fields_check_counts(json, (const char *[]){"elapsed_ms", "tokens", NULL}, error))
        return NULL;
    Record *record = format->decode(json, format->context, error);
    if (record)
        *record = (Record){(guint)field_int(json, "task", -1),
                           field_int_within(json, "elapsed_ms", 0, G_MAXINT64 / 2),
                           field_int_within(json, "tokens", 0, G_MAXUINT32)};
    return record;
}

bool record_is_provisional(const char *kind, const json_t *json) {
    return g_str_equal(kind, "analyze")
               ? json_array_size(json_object_get(json_object_get(json, "answer"), "lines")) == 0
               : field_flag(json, "unfinished");
}

void run_line_write(FILE *stream, const json_t *json) {
    json_dumpf(json, stream, JSON_COMPACT);
    fputc('\n', stream);
}

static json_t *encode_raw(const void *record) {
    return json_incref(((const RawRecord *)record)->json);
}

static void *decode_raw(const json_t *json, G_GNUC_UNUSED const void *context,
                        G_GNUC_UNUSED GError **error) {
    return g_memdup2(&(RawRecord){.json = json_incref((json_t *)json)}, sizeof(RawRecord));
}

static void free_raw(void *record) {
    json_decref(((RawRecord *)record)->json);
    g_free(record);
}

const RecordFormat raw_format = {encode_raw, decode_raw, free_raw};
