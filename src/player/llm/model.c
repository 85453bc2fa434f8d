#include "player/llm/model.h"

#include "player/settings.h"

#include <math.h>
#include <string.h>

enum { TOKENS_PER_TURN = 2000, AGENT_REPLY_TOKENS = 16000 };

void model_free(Model *model) {
    g_free(model->name);
    endpoint_free(model->endpoint);
    prompts_clear(&model->prompts);
    json_decref(model->extra);
    g_free(model->learnt);
    g_free(model);
}

// An option that would do nothing must not look as if it had.
static bool check_options(const Model *model, const LlmSettings *settings, GError **error) {
    const char *direct_only = settings->max_attempts   ? "max-attempts"
                              : settings->prompt_retry ? "prompt-retry"
                                                       : NULL;
    const char *agent_only = settings->max_output_tokens      ? "max-output-tokens"
                             : settings->max_turns            ? "max-turns"
                             : settings->compaction_threshold ? "compaction-threshold"
                                                              : NULL;
    const char *misplaced = model->is_agent ? direct_only : agent_only;
    if (misplaced)
        return refuse(error, ERROR_INPUT, "--%s needs --mode %s", misplaced,
                      model->is_agent ? "direct" : "agent");
    const char *effort = settings->reasoning_effort;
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

static void read_numbers(Model *model, const LlmSettings *settings) {
    const Provider *provider = &model->endpoint->provider;
    const char *effort = settings->reasoning_effort;
    bool is_brief = model->endpoint->wire->continues_text && !model->is_agent;
    model->ask = (Ask){
        .model = model->name,
        .system = model->prompts.system,
        .max_tokens = settings->max_tokens,
        .limit_field = provider->limit_field ? provider->limit_field : "max_tokens",
        .temperature = !isnan(settings->temperature) ? settings->temperature
                       : is_brief                    ? 0
                                                     : -1,
        .effort = effort,
        .thinks = effort && !g_str_equal(effort, "none"),
        .nested_effort = provider->nested_effort,
        .tool = model->is_agent ? TOOL_OFFERED : TOOL_ABSENT,
        .stream = !is_brief && !settings->no_stream,
    };
    model->max_attempts = settings->max_attempts ? (int)settings->max_attempts : 5;
    model->budget = settings->max_output_tokens ? settings->max_output_tokens : 100000;
    if (!model->ask.max_tokens && model->endpoint->wire == &messages_wire)
        model->ask.max_tokens = messages_reply_tokens(effort);
    if (model->is_agent)
        model->ask.max_tokens =
            MIN(model->ask.max_tokens ? model->ask.max_tokens : AGENT_REPLY_TOKENS, model->budget);
    model->max_turns = settings->max_turns
                           ? settings->max_turns
                           : (model->budget + TOKENS_PER_TURN - 1) / TOKENS_PER_TURN;
    model->compaction_threshold = settings->compaction_threshold;
    model->retries = (int)option_or(settings->retries, 6);
}

// A completion is one text, without roles or pictures.
static bool check_prompts(const Model *model, GError **error) {
    const Prompts *prompts = &model->prompts;
    return !model->endpoint->wire->continues_text || (!prompts->system && !prompts->has_image) ||
           refuse(error, ERROR_INPUT, "--api completions cannot carry %s; use --api chat",
                  prompts->system ? "--system" : IMAGE_PLACE);
}

Model *model_new(const PlayerInfo *player, GError **error) {
    const LlmSettings *settings = &player->settings.llm;
    g_auto(GStrv) parts = g_strsplit(player->settings.engine + strlen("llm:"), "/", 2);
    if (g_strv_length(parts) < 2 || !*g_strstrip(parts[0]) || !*g_strstrip(parts[1])) {
        g_autofree char *names = provider_names();
        return refuse_null(error, ERROR_INPUT,
                           "name a model as llm:PROVIDER/MODEL; the providers are %s", names);
    }
    g_autoptr(Model) model = g_new0(Model, 1);
    model->player = player;
    model->name = g_strdup(parts[1]);
    model->learnt = g_new0(KnownQuirks, 1);
    model->is_agent = g_strcmp0(settings->mode, "agent") == 0;
    model->timeout_seconds = player->settings.timeout ? player->settings.timeout : 1800;
    model->endpoint = endpoint_new(parts[0], settings, error);
    if (!model->endpoint || !check_options(model, settings, error) ||
        !read_extra(model, settings->extra_json, error))
        return NULL;
    PromptStyle direct = model->endpoint->wire->continues_text ? STYLE_COMPLETION : STYLE_CHAT;
    if (!prompts_load(&model->prompts, model->is_agent ? STYLE_AGENT : direct, settings, error) ||
        !check_prompts(model, error))
        return NULL;
    read_numbers(model, settings);
    return g_steal_pointer(&model);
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

json_t *model_body(const Model *model, const Ask *ask) {
    json_t *body = wire_request(model->endpoint->wire, ask);
    merge(body, model->extra);
    if (!field_flag(body, "stream")) // refused without a stream
        json_object_del(body, "stream_options");
    return body;
}

char *model_request(const Model *model, const Ask *ask, bool indented) {
    g_autoptr(json_t) body = model_body(model, ask);
    return json_dumps(body, MODEL_JSON_REALS | (indented ? JSON_INDENT(2) : JSON_COMPACT));
}
