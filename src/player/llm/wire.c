#include "player/llm/wire.h"

#include <string.h>

const Wire *wire_named(const char *name) {
    const Wire *const wires[] = {&chat_wire, &completions_wire, &responses_wire, &messages_wire};
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++)
        if (g_str_equal(wires[i]->name, name))
            return wires[i];
    return NULL;
}

json_t *wire_request(const Wire *wire, const Ask *ask) {
    json_t *body = json_object();
    field_set_text(body, "model", ask->model);
    wire->write(ask, body);
    if (ask->temperature >= 0)
        field_set_real(body, "temperature", ask->temperature);
    if (ask->stream)
        field_set_flag(body, "stream", true);
    return body;
}

json_t *wire_message(const char *role, const char *text) {
    return json_pack("{ss so}", "role", role, "content", value_text(text));
}

json_t *wire_tool_schema(void) {
    return json_pack("{ss s{s{ss ss}} s[s]}", "type", "object", "properties", "answer", "type",
                     "string", "description",
                     "The square that the piece leaves, then the one it reaches, and any promotion "
                     "piece in lower case.",
                     "required", "answer");
}

gint64 wire_count(const json_t *object, const char *key) {
    double count = field_real(object, key, 0);
    return (gint64)CLAMP(count, 0, G_MAXINT32);
}

void wire_gather(GString *text, json_t *content) {
    if (json_is_string(content))
        g_string_append(text, json_string_value(content));
    for (size_t i = 0; i < json_array_size(content); i++)
        g_string_append(text, field_text(json_array_get(content, i), "text", ""));
}

Reply *reply_new(void) {
    Reply *reply = g_new(Reply, 1);
    *reply = (Reply){g_string_new(NULL), g_string_new(NULL), .replay = json_array()};
    return reply;
}

void reply_free(Reply *reply) {
    if (!reply)
        return;
    g_string_free(reply->text, TRUE);
    g_string_free(reply->reasoning, TRUE);
    g_free(reply->submission);
    g_free(reply->other_tool);
    g_free(reply->complaint);
    json_decref(reply->replay);
    g_free(reply);
}

void reply_add_call(Reply *reply, const char *name, json_t *arguments) {
    bool submits = g_str_equal(name, TOOL_NAME);
    if (!submits && !reply->other_tool)
        reply->other_tool = g_strdup(name);
    if (!submits || reply->submission)
        return;
    const char *written = json_string_value(arguments);
    g_autoptr(json_t) parsed = written ? json_loads(written, 0, NULL) : json_incref(arguments);
    reply->submission = g_strdup(field_text(parsed, "answer", written ? written : ""));
}

gsize reply_bytes(const Reply *reply) {
    return reply->text->len + reply->reasoning->len +
           (reply->submission ? strlen(reply->submission) : 0);
}

const char *reply_text(const Reply *reply) {
    return strspn(reply->text->str, " \t\r\n") == reply->text->len ? NO_TEXT : reply->text->str;
}
