// OpenAI's legacy Completions: the model continues a text. With no tools to offer, a conversation
// is laid out as a script in which the model writes its call.
#include "player/llm/wire/wire.h"

enum { DEFAULT_MAX_TOKENS = 16 };

static char *script_of(const Ask *ask) {
    GString *script = g_string_new("The assistant submits its move by writing " TOOL_NAME
                                   " and then the move in round brackets.");
    for (size_t i = 0; i < json_array_size(ask->messages); i++) {
        const json_t *message = json_array_get(ask->messages, i);
        bool from_user = g_str_equal(field_text(message, "role", ""), "user");
        g_string_append_printf(script, from_user ? "\n\nUser: %s\n\nAssistant:" : "%s",
                               field_text(message, "content", ""));
    }
    if (ask->tool == TOOL_FORCED)
        g_string_append(script, " " TOOL_NAME "(");
    return g_string_free(script, FALSE);
}

static void write_request(const Ask *ask, json_t *body) {
    if (ask->tool == TOOL_ABSENT) {
        json_object_set(body, "prompt",
                        json_object_get(json_array_get(ask->messages, 0), "content"));
    } else {
        g_autofree char *script = script_of(ask);
        field_set_text(body, "prompt", script);
        field_set(body, "stop", json_pack("[s]", ask->tool == TOOL_FORCED ? ")" : "\nUser:"));
    }
    field_set_int(body, "max_tokens", ask->max_tokens ? ask->max_tokens : DEFAULT_MAX_TOKENS);
    choices_ask_usage(ask, body);
}

static void fold_event(Assembly *assembly, G_GNUC_UNUSED const char *type, json_t *event) {
    choices_fold(assembly, event);
}

static const char *read_reply(json_t *document, Reply *reply) {
    json_t *choice = choices_read(document, reply);
    wire_gather(reply->text, json_object_get(choice, "text"));
    json_array_append_new(reply->replay, wire_message("assistant", reply->text->str));
    bool fits = choice && (field_has(choice, "text") || !field_has(choice, "message"));
    return fits ? choices_end(document, reply) : NULL;
}

const Wire completions_wire = {
    .name = "completions",
    .path = "/completions",
    .continues_text = true,
    .efforts = (const char *const[]){NULL},
    .write = write_request,
    .fold = fold_event,
    .read = read_reply,
};
