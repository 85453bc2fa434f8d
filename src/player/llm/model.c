#include "player/llm/model.h"

#include "player/settings.h"

#include <string.h>

enum { TOKENS_PER_TURN = 2000, AGENT_REPLY_TOKENS = 16000 };

const Option llm_options[] = {
    {"base-url", OPTION_TEXT, "URL", "the server's address [the provider's]", .incidental = true,
     .unrecorded = true},
    {"key-file", OPTION_TEXT, "FILE", "holds the key [the provider's key variable]",
     .incidental = true, .unrecorded = true},
    {"api", OPTION_CHOICE, "chat|completions|responses|messages", "wire format [the provider's]"},
    {"mode", OPTION_CHOICE, "direct|agent", "ask for a move, or run a tool loop [direct]"},
    {"temperature", OPTION_REAL, "T", "sampling temperature [the model's]", 0, 2},
    {"reasoning-effort", OPTION_TEXT, "LEVEL", "such as none, low, medium or high [the model's]"},
    {"max-tokens", OPTION_INTEGER, "N", "most output tokens in one reply", 1, 1e7},
    {"extra-json", OPTION_TEXT, "JSON", "an object to merge into each request", .incidental = true,
     .unrecorded = true},
    {"prompt", OPTION_TEXT, "FILE", "template that asks for a move", .incidental = true},
    {"prompt-first", OPTION_TEXT, "FILE", "template for a game's first move", .incidental = true},
    {"prompt-retry", OPTION_TEXT, "FILE", "template after a reply with no legal move",
     .incidental = true},
    {"max-attempts", OPTION_INTEGER, "N", "direct mode: tries for a legal move [5]", 1, 100},
    {"max-output-tokens", OPTION_INTEGER, "N", "agent mode: budget for a position [100000]", 1,
     1e8},
    {"max-turns", OPTION_INTEGER, "N", "agent mode: turn cap [budget / 2000]", 1, 1e5},
    {"compaction-threshold", OPTION_INTEGER, "N", "agent mode: summarise at this many tokens", 1,
     1e8},
    {"retries", OPTION_INTEGER, "N", "repeats of a request that the server fails [6]", 0, 100,
     .incidental = true},
    {"no-stream", OPTION_FLAG, NULL, "ask for whole replies, not streams", .incidental = true},
    {"price-in", OPTION_REAL, "USD", "price of a million input tokens", 0, 1e6, .incidental = true},
    {"price-cached", OPTION_REAL, "USD", "price of a million cached ones [--price-in]", 0, 1e6,
     .incidental = true},
    {"price-out", OPTION_REAL, "USD", "price of a million output tokens", 0, 1e6,
     .incidental = true},
    {NULL},
};

void model_free(Model *model) {
    if (!model)
        return;
    g_free(model->name);
    endpoint_free(model->endpoint);
    prompts_clear(&model->prompts);
    json_decref(model->extra);
    g_free(model);
}

// An option that would do nothing must not look as if it had.
static bool check_options(const Model *model, const json_t *settings, GError **error) {
    static const char *const by_mode[][4] = {
        {"max-output-tokens", "max-turns", "compaction-threshold"},
        {"max-attempts", "prompt-retry"},
    };
    for (const char *const *name = by_mode[model->is_agent]; *name; name++)
        if (field_has(settings, *name))
            return refuse(error, ERROR_INPUT, "--%s needs --mode %s", *name,
                          model->is_agent ? "direct" : "agent");
    const char *effort = field_text(settings, "reasoning-effort", NULL);
    if (effort && (!*effort || effort[strspn(effort, G_CSET_a_2_z)]))
        return refuse(error, ERROR_INPUT,
                      "--reasoning-effort takes a lower-case word, such as low");
    if (effort && model->endpoint->wire->continues_text)
        return refuse(error, ERROR_INPUT, "--api completions has no --reasoning-effort");
    return true;
}

static bool read_extra(Model *model, const char *text, GError **error) {
    json_error_t failure = {0};
    model->extra = text ? json_loads(text, 0, &failure) : NULL;
    if (text && !model->extra) // jansson's message would quote the text, which may be secret
        return refuse(error, ERROR_INPUT,
                      "--extra-json is not JSON at character %d; write it like '{\"top_p\": 0.9}'",
                      failure.position);
    return !text || json_is_object(model->extra) ||
           refuse(error, ERROR_INPUT, "--extra-json must be an object, like '{\"top_p\": 0.9}'");
}

static void read_numbers(Model *model, const json_t *settings) {
    const Provider *provider = &model->endpoint->provider;
    const char *effort = field_text(settings, "reasoning-effort", NULL);
    bool is_brief = model->endpoint->wire->continues_text && !model->is_agent;
    model->ask = (Ask){
        .model = model->name,
        .max_tokens = field_int(settings, "max-tokens", 0),
        .limit_field = provider->limit_field ? provider->limit_field : "max_tokens",
        .temperature = field_real(settings, "temperature", is_brief ? 0 : -1),
        .effort = effort,
        .thinks = effort && !g_str_equal(effort, "none"),
        .nested_effort = provider->nested_effort,
        .tool = model->is_agent ? TOOL_OFFERED : TOOL_ABSENT,
        .stream = !is_brief && !field_flag(settings, "no-stream"),
    };
    model->max_attempts = (int)field_int(settings, "max-attempts", 5);
    model->budget = field_int(settings, "max-output-tokens", 100000);
    if (model->is_agent)
        model->ask.max_tokens =
            MIN(field_int(settings, "max-tokens", AGENT_REPLY_TOKENS), model->budget);
    model->max_turns =
        field_int(settings, "max-turns", (model->budget + TOKENS_PER_TURN - 1) / TOKENS_PER_TURN);
    model->compaction_threshold = field_int(settings, "compaction-threshold", 0);
    model->retries = (int)field_int(settings, "retries", 6);
    model->timeout_seconds = field_real(settings, "timeout", 1800);
}

Model *model_new(const char *text, const json_t *settings, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text + strlen("llm:"), "/", 2);
    if (g_strv_length(parts) < 2 || !*g_strstrip(parts[0]) || !*g_strstrip(parts[1])) {
        g_autofree char *names = provider_names();
        return refuse_null(error, ERROR_INPUT,
                           "name a model as llm:PROVIDER/MODEL; the providers are %s", names);
    }
    g_autoptr(Model) model = g_new0(Model, 1);
    model->name = g_strdup(parts[1]);
    model->is_agent = g_str_equal(field_text(settings, "mode", ""), "agent");
    model->endpoint = endpoint_new(parts[0], settings, error);
    if (!model->endpoint || !check_options(model, settings, error) ||
        !read_extra(model, field_text(settings, "extra-json", NULL), error))
        return NULL;
    PromptStyle direct = model->endpoint->wire->continues_text ? STYLE_COMPLETION : STYLE_CHAT;
    if (!prompts_load(&model->prompts, model->is_agent ? STYLE_AGENT : direct, settings, error))
        return NULL;
    read_numbers(model, settings);
    return g_steal_pointer(&model);
}

char *model_sha256(const Model *model) {
    g_autoptr(json_t) facts = json_pack("[sO?]", model->endpoint->wire->name, model->extra);
    for (int kind = 0; kind < PROMPT_COUNT; kind++)
        json_array_append_new(facts, value_text(model->prompts.templates[kind]));
    g_autofree char *text = json_dumps(facts, JSON_COMPACT | JSON_SORT_KEYS);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

// A JSON merge patch (RFC 7386): objects merge, and null removes a member.
static void merge(json_t *target, json_t *patch) {
    const char *key;
    json_t *value;
    json_object_foreach(patch, key, value) {
        if (json_is_null(value))
            json_object_del(target, key);
        else if (json_is_object(value))
            merge(assembly_member(target, key), value);
        else
            field_set(target, key, json_deep_copy(value));
    }
}

char *model_request(const Model *model, const Ask *ask, bool indented) {
    g_autoptr(json_t) body = wire_request(model->endpoint->wire, ask);
    merge(body, model->extra);
    if (!field_flag(body, "stream")) // refused without a stream
        json_object_del(body, "stream_options");
    return json_dumps(body, JSON_REAL_PRECISION(15) | (indented ? JSON_INDENT(2) : JSON_COMPACT));
}
