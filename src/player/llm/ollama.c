#include "player/llm/ollama.h"

enum { LEAST_CONTEXT = 2048, LIST_BYTES = 1 << 20, LIST_SECONDS = 30 };

// The server's list of the models that it has loaded, as a new reference; or NULL.
static json_t *loaded_models(const Model *model, HttpClient *client, GCancellable *cancel) {
    const Endpoint *endpoint = model->endpoint;
    g_autoptr(GString) url = g_string_new(endpoint->url);
    g_autofree char *path = g_strconcat("/v1", endpoint->wire->path, NULL);
    if (!g_string_replace(url, path, "/api/ps", 1))
        return NULL;
    HttpRequest request = {.url = url->str,
                           .headers = (const char *const *)endpoint->headers->pdata,
                           .max_bytes = LIST_BYTES,
                           .timeout_seconds = LIST_SECONDS,
                           .cancel = cancel};
    g_autoptr(HttpResponse) response = http_send(client, &request, NULL);
    return response ? json_loads(response->body->str, 0, NULL) : NULL;
}

bool ollama_check_context(const Model *model, HttpClient *client, GCancellable *cancel,
                          const Usage *usage, GError **error) {
    const char *name = model->name;
    gint64 taken = usage->input + usage->output;
    g_autoptr(json_t) list = taken > LEAST_CONTEXT ? loaded_models(model, client, cancel) : NULL;
    g_autofree char *tagged = g_strconcat(name, strchr(name, ':') ? "" : ":latest", NULL);
    const json_t *models = json_object_get(list, "models");
    for (size_t i = 0; i < json_array_size(models); i++) {
        const json_t *loaded = json_array_get(models, i);
        gint64 context = wire_count(loaded, "context_length");
        if (g_ascii_strcasecmp(field_text(loaded, "name", ""), tagged) == 0 && context &&
            taken > context)
            return refuse(error, ERROR_FATAL,
                          "%s took %" G_GINT64_FORMAT " tokens in a context of %" G_GINT64_FORMAT
                          ", so it lost sight of the position; start Ollama with a larger "
                          "OLLAMA_CONTEXT_LENGTH, or lower --max-tokens",
                          name, taken, context);
    }
    return true;
}
