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
        *record = (Record){(guint)record_task(json),
                           field_int_within(json, "elapsed_ms", 0, G_MAXINT64 / 2),
                           field_int_within(json, "tokens", 0, G_MAXUINT32)};
    return record;
}

gint64 record_task(const json_t *json) {
    return field_int(json, "task", -1);
}

bool record_is_provisional(const char *kind, const json_t *json) {
    return g_str_equal(kind, "analyze")
               ? json_array_size(json_object_get(json_object_get(json, "answer"), "lines")) == 0
               : field_flag(json, "unfinished");
}
