// Anthropic's Messages.
#include "player/llm/wire/wire.h"

#include <string.h>

enum { MIN_THINKING_TOKENS = 1024 };

typedef struct {
    const char *effort;
    gint64 reply_tokens;
    gint64 thinking_tokens; // for a model that takes a budget
} Allowance;

static const Allowance *allowance_of(const char *effort) {
    static const Allowance allowances[] = {
        {"high", 64000, 32000}, // the provider's default
        {"none", 16000, 0},       {"minimal", 16000, 1024}, {"low", 32000, 4000},
        {"medium", 48000, 16000}, {"xhigh", 128000, 48000}, {"max", 128000, 96000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(allowances); i++)
        if (g_strcmp0(allowances[i].effort, effort) == 0)
            return &allowances[i];
    return &allowances[0];
}

gint64 messages_reply_tokens(const char *effort) {
    return allowance_of(effort)->reply_tokens;
}

// NULL leaves it to the model.
static json_t *thinking_of(const Ask *ask) {
    if (g_strcmp0(ask->effort, "none") == 0)
        return json_pack("{ss}", "type", "disabled");
    if (ask->quirks & QUIRK_THINKING_BUDGET) {
        gint64 budget = MIN(allowance_of(ask->effort)->thinking_tokens, ask->max_tokens * 3 / 4);
        return ask->thinks ? json_pack("{ss sI}", "type", "enabled", "budget_tokens",
                                       (json_int_t)MAX(budget, MIN_THINKING_TOKENS))
                           : NULL;
    }
    if (!ask->thinks && !(ask->quirks & QUIRK_THINKS_UNASKED))
        return NULL;
    return json_pack("{ss ss*}", "type", "adaptive", "display",
                     ask->quirks & QUIRK_NO_DISPLAY ? NULL : "summarized");
}

static json_t *image_part(const char *base64) {
    return json_pack("{ss s{ss ss ss}}", "type", "image", "source", "type", "base64", "media_type",
                     "image/png", "data", base64);
}

static void write_request(const Ask *ask, json_t *body) {
    if (ask->system)
        field_set_text(body, "system", ask->system);
    field_set(body, "messages", wire_messages(ask, "text", image_part));
    field_set_int(body, "max_tokens", ask->max_tokens);
    json_t *thinking = thinking_of(ask);
    if (thinking)
        field_set(body, "thinking", thinking);
    if (ask->effort && !g_str_equal(ask->effort, "none") && !(ask->quirks & QUIRK_THINKING_BUDGET))
        field_set(body, "output_config", json_pack("{ss}", "effort", ask->effort));
    if (ask->tool != TOOL_ABSENT)
        field_set(body, "tools",
                  json_pack("[{ss ss so}]", "name", TOOL_NAME, "description", TOOL_DESCRIPTION,
                            "input_schema", wire_tool_schema()));
    if (ask->tool == TOOL_FORCED)
        field_set(body, "tool_choice", json_pack("{ss ss}", "type", "tool", "name", TOOL_NAME));
}

static void fold_block(Assembly *assembly, json_t *event) {
    static const char *const keys[] = {"text", "thinking", "signature", "partial_json"};
    json_t *block =
        assembly_element(assembly, assembly->document, "content", field_int(event, "index", 0));
    assembly_keep_all(assembly, block, json_object_get(event, "content_block"));
    json_t *delta = json_object_get(event, "delta");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        assembly_append(assembly, block, keys[i], json_object_get(delta, keys[i]));
}

static void fold_event(Assembly *assembly, const char *type, json_t *event) {
    json_t *document = assembly->document;
    if (g_str_equal(type, "message_start")) {
        assembly_keep_all(assembly, document, json_object_get(event, "message"));
    } else if (g_str_has_prefix(type, "content_block_")) {
        fold_block(assembly, event);
    } else if (g_str_equal(type, "message_delta")) {
        assembly_keep_all(assembly, document, json_object_get(event, "delta"));
        assembly_keep_all(assembly, assembly_member(document, "usage"),
                          json_object_get(event, "usage"));
    } else if (g_str_equal(type, "message_stop")) {
        assembly->complete = true;
    }
}

static Usage usage_of(json_t *usage) {
    gint64 cached = wire_count(usage, "cache_read_input_tokens");
    gint64 written = wire_count(usage, "cache_creation_input_tokens");
    return (Usage){
        wire_count(usage, "input_tokens") + cached + written,
        cached,
        written,
        wire_count(usage, "output_tokens"),
        wire_count(json_object_get(usage, "output_tokens_details"), "thinking_tokens"),
    };
}

// Returns whether the block may go back to the provider, which refuses blank text and thinking
// that was cut off before its signature.
static bool read_block(json_t *block, Reply *reply) {
    const char *type = field_text(block, "type", "");
    if (g_str_equal(type, "text")) {
        const char *text = field_text(block, "text", "");
        g_string_append(reply->text, text);
        return text[strspn(text, " \t\r\n")] != '\0';
    }
    if (g_str_equal(type, "tool_use"))
        reply_add_call(
            reply, field_text(block, "name", ""),
            json_object_get(block, field_has(block, "partial_json") ? "partial_json" : "input"));
    const char *thinking = field_text(block, "thinking", "");
    bool is_signed = *field_text(block, "signature", "");
    g_string_append(reply->reasoning, thinking);
    reply->hides_thinking |= is_signed && !*thinking;
    return is_signed || g_str_equal(type, "redacted_thinking");
}

static const char *read_reply(json_t *document, Reply *reply) {
    reply->usage = usage_of(json_object_get(document, "usage"));
    json_t *blocks = json_object_get(document, "content");
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(blocks); i++)
        if (read_block(json_array_get(blocks, i), reply))
            json_array_append(kept, json_array_get(blocks, i));
    // A turn may not be empty, nor end in thinking.
    if (!field_has(json_array_get(kept, json_array_size(kept) - 1), "text"))
        json_array_append_new(kept, json_pack("{ss ss}", "type", "text", "text", NO_TEXT));
    json_array_append_new(reply->replay,
                          json_pack("{ss so}", "role", "assistant", "content", kept));
    return json_is_array(blocks) ? field_text(document, "stop_reason", "") : NULL;
}

const Wire messages_wire = {
    .name = "messages",
    .path = "/messages",
    .efforts = (const char *const[]){"low", NULL},
    .write = write_request,
    .fold = fold_event,
    .read = read_reply,
};
