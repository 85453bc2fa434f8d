// OpenAI's two formats with choices: Chat Completions, which most other servers speak too, and the
// legacy Completions, in which the model continues a text.
#include "player/llm/reading/thoughts.h"
#include "player/llm/wire/wire.h"

enum { COMPLETION_TOKENS = 16 };

static const char *const reasoning_keys[] = {"reasoning_content", "reasoning"};

static void choices_ask_usage(const Ask *ask, json_t *body) {
    if (ask->stream)
        field_set(body, "stream_options", json_pack("{sb}", "include_usage", true));
}

static json_t *image_part(const char *base64) {
    return json_pack("{ss s{so}}", "type", "image_url", "image_url", "url", wire_image_url(base64));
}

json_t *chat_messages(const Ask *ask) {
    json_t *messages = wire_messages(ask, "text", image_part);
    if (ask->system)
        json_array_insert_new(messages, 0, wire_message("system", ask->system));
    return messages;
}

static json_t *without_reasoning(const json_t *message) {
    return json_pack("{sO sO}", "role", json_object_get(message, "role"), "content",
                     json_object_get(message, "content"));
}

static void write_request(const Ask *ask, json_t *body) {
    json_t *messages = chat_messages(ask);
    for (size_t i = 0; ask->quirks & QUIRK_FORGETS_REASONING && i < json_array_size(messages); i++)
        json_array_set_new(messages, i, without_reasoning(json_array_get(messages, i)));
    field_set(body, "messages", messages);
    bool is_old_name =
        g_str_equal(ask->limit_field, "max_tokens") != !!(ask->quirks & QUIRK_OTHER_LIMIT);
    if (ask->max_tokens)
        field_set_int(body, is_old_name ? "max_tokens" : "max_completion_tokens", ask->max_tokens);
    if (ask->effort && ask->nested_effort)
        field_set(body, "reasoning", json_pack("{ss}", "effort", ask->effort));
    else if (ask->effort)
        field_set_text(body, "reasoning_effort", ask->effort);
    if (ask->tool != TOOL_ABSENT)
        field_set(body, "tools",
                  json_pack("[{ss s{ss ss so}}]", "type", "function", "function", "name", TOOL_NAME,
                            "description", TOOL_DESCRIPTION, "parameters", wire_tool_schema()));
    if (ask->tool == TOOL_FORCED) // llama.cpp cannot read the form that names the tool
        field_set_text(body, "tool_choice", "required");
    choices_ask_usage(ask, body);
}

static json_t *first_choice(json_t *document) {
    return json_array_get(json_object_get(document, "choices"), 0);
}

static void choices_fold(Assembly *assembly, G_GNUC_UNUSED const char *type, json_t *event) {
    if (field_has(event, "usage"))
        json_object_set(assembly->document, "usage", json_object_get(event, "usage"));
    assembly_keep(assembly, assembly->document, "model", json_object_get(event, "model"));
    json_t *part = first_choice(event);
    if (!part)
        return;
    json_t *choice = assembly_element(assembly, assembly->document, "choices", 0);
    assembly_append(assembly, choice, "text", json_object_get(part, "text"));
    // A later chunk's "stop" does not undo a failure or a cut.
    if (!assembly->complete ||
        request_end_named(field_text(choice, "finish_reason", "")) == END_NORMAL)
        assembly_keep(assembly, choice, "finish_reason", json_object_get(part, "finish_reason"));
    assembly_keep(assembly, choice, "native_finish_reason",
                  json_object_get(part, "native_finish_reason"));
    assembly->complete = *field_text(choice, "finish_reason", "") != '\0';
}

static void fold_calls(Assembly *assembly, json_t *message, json_t *parts) {
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *part = json_array_get(parts, i);
        // Gemini numbers no calls: each part with an id starts one.
        gint64 known = (gint64)json_array_size(json_object_get(message, "tool_calls"));
        gint64 index = field_int(part, "index", field_has(part, "id") ? known : known - 1);
        json_t *call = assembly_element(assembly, message, "tool_calls", index);
        json_t *function = assembly_member(call, "function");
        json_t *source = json_object_get(part, "function");
        json_t *arguments = json_object_get(source, "arguments");
        assembly_keep(assembly, function, "name", json_object_get(source, "name"));
        assembly_append(assembly, function, "arguments", arguments);
        if (json_is_object(arguments))
            assembly_keep(assembly, function, "arguments", arguments);
    }
}

// OpenRouter's record of the reasoning, which it needs back. Consecutive parts of one type and
// index are one block.
static void fold_details(Assembly *assembly, json_t *message, json_t *parts) {
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *part = json_array_get(parts, i);
        json_t *details = json_object_get(message, "reasoning_details");
        gint64 known = (gint64)json_array_size(details);
        json_t *last = json_array_get(details, (size_t)known - 1);
        bool continues = last && !field_has(part, "data") &&
                         g_str_equal(field_text(last, "type", ""), field_text(part, "type", "")) &&
                         field_int(last, "index", 0) == field_int(part, "index", 0);
        json_t *detail =
            assembly_element(assembly, message, "reasoning_details", known - continues);
        assembly_append(assembly, detail, "text", json_object_get(part, "text"));
        assembly_append(assembly, detail, "summary", json_object_get(part, "summary"));
        json_object_del(part, "text");
        json_object_del(part, "summary");
        assembly_keep_all(assembly, detail, part);
    }
}

static void fold_event(Assembly *assembly, const char *type, json_t *event) {
    choices_fold(assembly, type, event);
    json_t *delta = json_object_get(first_choice(event), "delta");
    if (!delta)
        return;
    json_t *message = assembly_member(first_choice(assembly->document), "message");
    static const char *const keys[] = {"content", "refusal", "reasoning_content", "reasoning"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        assembly_append(assembly, message, keys[i], json_object_get(delta, keys[i]));
    json_t *parts = json_object_get(delta, "content");
    for (size_t i = 0; i < json_array_size(parts); i++)
        assembly_append(assembly, message, "content",
                        json_object_get(json_array_get(parts, i), "text"));
    fold_calls(assembly, message, json_object_get(delta, "tool_calls"));
    fold_details(assembly, message, json_object_get(delta, "reasoning_details"));
}

static json_t *choices_read(json_t *document, Reply *reply) {
    reply->usage =
        usage_read(json_object_get(document, "usage"), "prompt_tokens", "completion_tokens");
    return first_choice(document);
}

static const char *choices_end(json_t *document, Reply *reply) {
    const json_t *choice = first_choice(document);
    const char *reason = field_text(choice, "finish_reason", "");
    // OpenRouter may say "stop" where the model's host failed, or cut the reply.
    const char *native = field_text(choice, "native_finish_reason", "");
    if (request_end_listed(native) > (*reason ? request_end_named(reason) : END_NORMAL))
        return native;
    // Ollama's reply when its runner gives up, and OpenRouter's when the host never ran.
    bool counts_nothing = field_has(json_object_get(document, "usage"), "prompt_tokens") &&
                          !reply->usage.input && !reply->usage.output;
    if (counts_nothing && (!*reason || (g_str_equal(reason, "stop") && !reply_bytes(reply))))
        return "";
    bool is_garbled =
        field_has(choice, "finish_reason") && !field_text(choice, "finish_reason", NULL);
    if (*reason || is_garbled || !reply_bytes(reply))
        return reason;
    reply->is_doubtful = thoughts_look_cut(reply->text->str); // some servers never give a reason
    return "stop";
}

static const char *read_reply(json_t *document, Reply *reply) {
    json_t *choice = choices_read(document, reply);
    json_t *message = json_object_get(choice, "message");
    bool is_empty = field_has(choice, "finish_reason") && !field_has(choice, "text");
    if (!json_is_object(message) && !is_empty)
        return NULL;
    wire_gather(reply->text, json_object_get(message, "content"));
    if (*field_text(message, "refusal", "")) {
        wire_gather(reply->text, json_object_get(message, "refusal"));
        reply->ending = END_REFUSED;
    }
    json_t *calls = json_object_get(message, "tool_calls");
    for (size_t i = 0; i < json_array_size(calls); i++) {
        json_t *function = json_object_get(json_array_get(calls, i), "function");
        reply_add_call(reply, field_text(function, "name", ""),
                       json_object_get(function, "arguments"));
    }
    json_t *turn = wire_message("assistant", reply_text(reply));
    for (size_t i = 0; i < G_N_ELEMENTS(reasoning_keys); i++) {
        const char *reasoning = field_text(message, reasoning_keys[i], "");
        if (*reasoning) {
            g_string_assign(reply->reasoning, reasoning);
            field_set_text(turn, reasoning_keys[i], reasoning);
        }
    }
    if (field_has(message, "reasoning_details"))
        json_object_set(turn, "reasoning_details", json_object_get(message, "reasoning_details"));
    json_array_append_new(reply->replay, turn);
    return choices_end(document, reply);
}

const Wire chat_wire = {
    .name = "chat",
    .path = "/chat/completions",
    .efforts = (const char *const[]){"none", "minimal", "low", NULL},
    .write = write_request,
    .fold = fold_event,
    .read = read_reply,
};

// With no tools to offer, a conversation is laid out as a script in which the model writes its
// call.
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

static void write_completion(const Ask *ask, json_t *body) {
    if (ask->tool == TOOL_ABSENT) {
        json_object_set(body, "prompt",
                        json_object_get(json_array_get(ask->messages, 0), "content"));
    } else {
        g_autofree char *script = script_of(ask);
        field_set_text(body, "prompt", script);
        field_set(body, "stop", json_pack("[s]", ask->tool == TOOL_FORCED ? ")" : "\nUser:"));
    }
    field_set_int(body, "max_tokens", ask->max_tokens ? ask->max_tokens : COMPLETION_TOKENS);
    choices_ask_usage(ask, body);
}

static const char *read_completion(json_t *document, Reply *reply) {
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
    .write = write_completion,
    .fold = choices_fold,
    .read = read_completion,
};
