// OpenAI's Responses. Nothing is stored at the provider, so each request repeats the turns so far.
#include "player/llm/wire/wire.h"

enum { MIN_OUTPUT_TOKENS = 16, MAX_ENCRYPTED_BYTES = 1 << 20 };

// llama.cpp needs the type that OpenAI lets a message omit.
static json_t *typed_items(const json_t *messages) {
    json_t *items = json_array();
    for (size_t i = 0; i < json_array_size(messages); i++) {
        json_t *item = json_pack("{ss}", "type", "message");
        json_object_update(item, json_array_get(messages, i));
        json_array_append_new(items, item);
    }
    return items;
}

static bool holds_reasoning(const json_t *messages) {
    for (size_t i = 0; i < json_array_size(messages); i++)
        if (field_has(json_array_get(messages, i), "encrypted_content"))
            return true;
    return false;
}

static json_t *image_part(const char *base64) {
    return json_pack("{ss so ss}", "type", "input_image", "image_url", wire_image_url(base64),
                     "detail", "auto");
}

static void write_request(const Ask *ask, json_t *body) {
    if (ask->system)
        field_set_text(body, "instructions", ask->system);
    g_autoptr(json_t) messages = wire_messages(ask, "input_text", image_part);
    field_set(body, "input", typed_items(messages));
    field_set_flag(body, "store", false);
    if (ask->max_tokens)
        field_set_int(body, "max_output_tokens", MAX(ask->max_tokens, MIN_OUTPUT_TOKENS));
    if (ask->effort)
        field_set(body, "reasoning", json_pack("{ss}", "effort", ask->effort));
    if (ask->tool == TOOL_ABSENT)
        return;
    // Before GPT-5.6, the default drops all reasoning from before the user's last message.
    if ((ask->thinks || holds_reasoning(ask->messages)) && !(ask->quirks & QUIRK_FORGETS_REASONING))
        field_set_text(assembly_member(body, "reasoning"), "context", "all_turns");
    if (ask->thinks)
        field_set(body, "include", json_pack("[s]", "reasoning.encrypted_content"));
    field_set(body, "tools",
              json_pack("[{ss ss ss so sb}]", "type", "function", "name", TOOL_NAME, "description",
                        TOOL_DESCRIPTION, "parameters", wire_tool_schema(), "strict", false));
    if (ask->tool == TOOL_FORCED)
        field_set_text(body, "tool_choice", "required");
}

// The last event holds the whole response, though some servers leave out the items already sent.
static void fold_event(Assembly *assembly, const char *type, json_t *event) {
    json_t *document = assembly->document;
    if (g_str_equal(type, "response.output_item.done")) {
        gint64 known = (gint64)json_array_size(json_object_get(document, "output"));
        assembly_keep_all(assembly, assembly_element(assembly, document, "output", known),
                          json_object_get(event, "item"));
    }
    assembly->passed += json_string_length(json_object_get(event, "delta"));
    if (g_str_equal(type, "response.completed") || g_str_equal(type, "response.incomplete") ||
        g_str_equal(type, "response.failed")) {
        json_t *response = json_object_get(event, "response");
        field_set_text(document, "status", type + strlen("response."));
        if (field_has(document, "output") && !json_array_size(json_object_get(response, "output")))
            json_object_del(response, "output");
        assembly_keep_all(assembly, document, response);
        assembly->complete = true;
    }
}

static void read_message(json_t *item, Reply *reply) {
    json_t *parts = json_object_get(item, "content");
    if (reply->text->len)
        g_string_append_c(reply->text, '\n');
    wire_gather(reply->text, parts);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        json_t *refusal = json_object_get(json_array_get(parts, i), "refusal");
        wire_gather(reply->text, refusal);
        if (json_string_length(refusal))
            reply->ending = END_REFUSED;
    }
    json_array_append(reply->replay, item);
}

// The provider takes back only reasoning that carries its content, and that is not too long.
static void read_reasoning(json_t *item, Reply *reply) {
    gsize start = reply->reasoning->len;
    wire_gather(reply->reasoning, json_object_get(item, "summary"));
    wire_gather(reply->reasoning, json_object_get(item, "content"));
    size_t encrypted = json_string_length(json_object_get(item, "encrypted_content"));
    bool has_content = encrypted || json_array_size(json_object_get(item, "content"));
    if (has_content && encrypted <= MAX_ENCRYPTED_BYTES)
        json_array_append(reply->replay, item);
    else if (reply->reasoning->len > start)
        json_array_append_new(reply->replay,
                              wire_message("assistant", reply->reasoning->str + start));
}

static const char *read_reply(json_t *document, Reply *reply) {
    reply->usage = usage_read(json_object_get(document, "usage"), "input_tokens", "output_tokens");
    json_t *items = json_object_get(document, "output");
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const char *type = field_text(item, "type", "");
        if (g_str_equal(type, "message"))
            read_message(item, reply);
        else if (g_str_equal(type, "reasoning"))
            read_reasoning(item, reply);
        else if (g_str_equal(type, "function_call"))
            reply_add_call(reply, field_text(item, "name", ""), json_object_get(item, "arguments"));
    }
    // An id ties an item to its neighbours in the provider's eyes, and not all of those go back.
    for (size_t i = 0; i < json_array_size(reply->replay); i++)
        json_object_del(json_array_get(reply->replay, i), "id");
    const json_t *last = json_array_get(reply->replay, json_array_size(reply->replay) - 1);
    if (!field_has(last, "role")) // reasoning must be followed by something
        json_array_append_new(reply->replay, wire_message("assistant", NO_TEXT));
    const char *status = field_text(document, "status", "completed");
    if (g_str_equal(status, "incomplete"))
        return field_text(json_object_get(document, "incomplete_details"), "reason", status);
    return json_is_array(items) ? status : NULL;
}

const Wire responses_wire = {
    .name = "responses",
    .path = "/responses",
    .efforts = (const char *const[]){"none", "minimal", "low", NULL},
    .write = write_request,
    .fold = fold_event,
    .read = read_reply,
};
