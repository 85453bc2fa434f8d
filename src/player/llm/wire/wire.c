#include "player/llm/wire/wire.h"

#include "base/text.h"

#include <string.h>

enum { VERSION_LENGTH = 200 };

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
    if (ask->stream && !(ask->quirks & QUIRK_NO_STREAM))
        field_set_flag(body, "stream", true);
    return body;
}

json_t *wire_message(const char *role, const char *text) {
    return json_pack("{ss so}", "role", role, "content", value_text(text));
}

// Providers refuse a blank text.
static void add_text_part(json_t *parts, const char *type, char *text) {
    if (*g_strstrip(text))
        json_array_append_new(parts, json_pack("{ss so}", "type", type, "text", value_text(text)));
}

json_t *wire_messages(const Ask *ask, const char *text_type, json_t *(*image_part)(const char *)) {
    json_t *messages = json_copy(ask->messages);
    for (size_t i = 0; ask->image && i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        const char *text = field_text(message, "content", "");
        if (!g_str_equal(field_text(message, "role", ""), "user") || !strstr(text, IMAGE_PLACE))
            continue;
        g_auto(GStrv) pieces = g_strsplit(text, IMAGE_PLACE, -1);
        g_autofree char *rest = g_strjoinv("", pieces + 1); // one picture is enough
        json_t *parts = json_array();
        add_text_part(parts, text_type, pieces[0]);
        json_array_append_new(parts, image_part(ask->image));
        add_text_part(parts, text_type, rest);
        json_array_set_new(messages, i, json_pack("{ss so}", "role", "user", "content", parts));
    }
    return messages;
}

json_t *wire_image_url(const char *base64) {
    return json_sprintf("data:image/png;base64,%s", base64);
}

json_t *wire_tool_schema(void) {
    return json_pack("{ss s{s{ss ss}} s[s]}", "type", "object", "properties", "answer", "type",
                     "string", "description",
                     "The square that the piece leaves, then the one it reaches, and any promotion "
                     "piece in lower case.",
                     "required", "answer");
}

const char *wire_version(const json_t *document) {
    g_autofree char *name = text_excerpt(field_text(document, "model", ""), VERSION_LENGTH);
    return *name ? g_intern_string(name) : NULL;
}

gint64 wire_count(const json_t *object, const char *key) {
    double count =
        field_real(object, key, (double)g_ascii_strtoll(field_text(object, key, ""), NULL, 10));
    return (gint64)CLAMP(count, 0, G_MAXINT32);
}

void wire_gather(GString *text, json_t *content) {
    if (json_is_string(content))
        g_string_append(text, json_string_value(content));
    for (size_t i = 0; i < json_array_size(content); i++)
        g_string_append(text, field_text(json_array_get(content, i), "text", ""));
}

static const json_t *member_of(const json_t *usage, const char *side, const char *ending) {
    g_autofree char *key = g_strconcat(side, ending, NULL);
    return json_object_get(usage, key);
}

Usage usage_read(const json_t *usage, const char *input, const char *output) {
    const json_t *taken = member_of(usage, input, "_details");
    Usage read = {wire_count(usage, input), wire_count(taken, "cached_tokens"),
                  wire_count(taken, "cache_write_tokens"), wire_count(usage, output),
                  wire_count(member_of(usage, output, "_details"), "reasoning_tokens")};
    // Gemini counts reasoning in the total alone.
    gint64 unlisted = MAX(wire_count(usage, "total_tokens") - read.input - read.output, 0);
    read.output += unlisted;
    read.reasoning = MAX(read.reasoning, unlisted);
    return read;
}

Effort usage_effort(const Usage *usage) {
    gint64 cached = MIN(usage->cached, usage->input);
    return (Effort){.input_tokens = usage->input,
                    .cached_tokens = cached,
                    .cache_write_tokens = MIN(usage->cache_write, usage->input - cached),
                    .output_tokens = usage->output,
                    .reasoning_tokens = usage->reasoning};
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
    g_free(reply->broken_call);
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
    reply->submission = g_strdup(field_text(parsed, "answer", NULL));
    if (!reply->submission && !reply->broken_call)
        reply->broken_call = written ? g_strdup(written) : value_excerpt(arguments);
}

gsize reply_bytes(const Reply *reply) {
    const char *call = reply->submission ? reply->submission : reply->broken_call;
    return reply->text->len + reply->reasoning->len + (call ? strlen(call) : 0);
}

const char *reply_text(const Reply *reply) {
    return strspn(reply->text->str, " \t\r\n") == reply->text->len ? NO_TEXT : reply->text->str;
}
