// A language model as a player.
#include "player/class.h"

#include "player/llm/dialogue.h"

// The first `digits` of the SHA-256, interned.
static const char *digest_of(const json_t *json, int digits) {
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[digits] = '\0';
    return g_intern_string(digest);
}

// Of what decides the answers but is not in a run's header.
static void add_digests(PlayerInfo *info, const Model *model) {
    const LlmSettings *settings = &info->settings.llm;
    g_autoptr(json_t) all = json_pack("[sO?]", model->endpoint->wire->name, model->extra);
    g_autoptr(json_t) templates = json_array();
    prompts_list(&model->prompts, templates);
    json_array_extend(all, templates);
    info->sha256 = g_strdup(digest_of(all, 64));
    if (settings->prompt || settings->prompt_first || settings->prompt_retry || settings->system)
        info->prompt_digest = digest_of(templates, 8);
    if (model->extra)
        info->extra_json_digest = digest_of(model->extra, 8);
}

static bool prepare(PlayerSpec *spec, GError **error) {
    Model *model = model_new(&spec->info, error);
    if (!model)
        return false;
    spec->prepared = model;
    spec->free_prepared = (GDestroyNotify)model_free;
    spec->info.name = g_strdup(spec->info.settings.engine + strlen("llm:"));
    add_digests(&spec->info, model);
    if (model->endpoint->withheld)
        g_warning("%s", model->endpoint->withheld);
    if (model->endpoint->wire->continues_text && model->endpoint->provider.wraps_text)
        g_warning("%s puts the text of --api completions into the model's chat template, so the "
                  "model answers it and does not continue it",
                  model->endpoint->provider.name);
    return true;
}

static void *start(G_GNUC_UNUSED const PlayerSpec *spec) {
    return http_client_new();
}

static Answer *play(void *client, const PlayerSpec *spec, const Request *request, GError **error) {
    const Model *model = spec->prepared;
    const Provider *provider = &model->endpoint->provider;
    if (model->endpoint->lacks_key)
        return refuse_null(error, ERROR_FATAL, "%s needs a key: set %s or give --key-file",
                           provider->name, provider->key_variable);
    g_autoptr(Dialogue) dialogue = dialogue_new(model, request, client);
    GError *failure = NULL;
    if ((model->is_agent ? agent_play : direct_play)(dialogue, &failure))
        return g_steal_pointer(&dialogue->answer);
    // Unless it has accepted a request, the server would reject the other positions too.
    if (error_is(failure, ERROR_INPUT))
        failure->code =
            g_atomic_int_get(&model->learnt->has_replied) ? ERROR_TRANSIENT : ERROR_FATAL;
    g_propagate_error(error, failure);
    return NULL;
}

static char *preview(const PlayerSpec *spec, const Request *request) {
    const Model *model = spec->prepared;
    g_autoptr(Dialogue) dialogue = dialogue_new(model, request, NULL);
    if (dialogue->ask.image)
        dialogue->ask.image = "(the picture)";
    g_autofree char *body = model_request(model, &dialogue->ask, true);
    g_autofree char *shown = g_strdup_printf("POST %s\n%s", model->endpoint->shown_url, body);
    return endpoint_redact(model->endpoint, shown);
}

const PlayerClass llm_class = {PLAYER_LLM, prepare, start, (GDestroyNotify)http_client_free,
                               play,       preview};
