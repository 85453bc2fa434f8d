#include "player/llm/wire/sse.h"

#include <string.h>

struct Sse {
    SseHandler handler;
    void *data;
    GString *line, *name, *payload;
    bool after_return; // the last byte was a CR, so a LF ends no further line
};

Sse *sse_new(SseHandler handler, void *data) {
    Sse *sse = g_new(Sse, 1);
    *sse = (Sse){handler, data, g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
    return sse;
}

void sse_free(Sse *sse) {
    if (!sse)
        return;
    g_string_free(sse->line, TRUE);
    g_string_free(sse->name, TRUE);
    g_string_free(sse->payload, TRUE);
    g_free(sse);
}

static const char *value_of(const char *line, const char *field) {
    if (!g_str_has_prefix(line, field))
        return NULL;
    const char *value = line + strlen(field);
    return value + (*value == ' ');
}

static bool dispatch(Sse *sse, GError **error) {
    bool ok = true;
    if (sse->payload->len) {
        g_string_truncate(sse->payload, sse->payload->len - 1);
        ok = sse->handler(sse->name->str, sse->payload->str, sse->data, error);
    }
    g_string_truncate(sse->name, 0);
    g_string_truncate(sse->payload, 0);
    return ok;
}

static bool end_line(Sse *sse, GError **error) {
    if (!sse->line->len)
        return dispatch(sse, error);
    const char *payload = value_of(sse->line->str, "data:");
    const char *name = value_of(sse->line->str, "event:");
    if (payload)
        g_string_append_c(g_string_append(sse->payload, payload), '\n');
    if (name)
        g_string_assign(sse->name, name);
    g_string_truncate(sse->line, 0);
    return true;
}

bool sse_feed(Sse *sse, const char *bytes, gsize size, GError **error) {
    for (gsize i = 0; i < size; i++) {
        char byte = bytes[i];
        bool ends_line = byte == '\r' || (byte == '\n' && !sse->after_return);
        sse->after_return = byte == '\r';
        if (ends_line && !end_line(sse, error))
            return false;
        if (byte != '\r' && byte != '\n')
            g_string_append_c(sse->line, byte);
    }
    return true;
}

gsize sse_pending(const Sse *sse) {
    return sse->line->len + sse->payload->len;
}
