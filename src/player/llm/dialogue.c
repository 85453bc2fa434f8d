#include "player/llm/dialogue.h"

#include "chess/diagram/image.h"

static void record(Dialogue *dialogue, const char *role, const char *text) {
    g_autofree char *redacted = endpoint_redact(dialogue->model->endpoint, text);
    transcript_add(dialogue->answer->transcript, role, redacted);
}

static char *image_of(const Game *game) {
    g_autoptr(GBytes) png = board_image_png(game_position(game));
    return g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

Dialogue *dialogue_new(const Model *model, const Request *request, HttpClient *client) {
    Dialogue *dialogue = g_new(Dialogue, 1);
    *dialogue = (Dialogue){.model = model,
                           .request = request,
                           .client = client,
                           .ask = model->ask,
                           .facts = {.game = request->game, .budget = model->budget},
                           .answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE)};
    dialogue->ask.messages = json_array();
    dialogue->answer->transcript = transcript_new();
    if (model->prompts.has_image)
        dialogue->ask.image = dialogue->image = image_of(request->game);
    if (model->prompts.system)
        record(dialogue, "system", model->prompts.system);
    dialogue_say(dialogue, prompt_opening_kind(request->game, request->in_game), NULL);
    return dialogue;
}

void dialogue_free(Dialogue *dialogue) {
    json_decref(dialogue->ask.messages);
    g_free(dialogue->image);
    answer_free(dialogue->answer);
    g_free(dialogue);
}

void dialogue_say(Dialogue *dialogue, PromptKind kind, const char *problem) {
    PromptFacts facts = dialogue->facts;
    facts.problem = problem;
    json_t *messages = dialogue->ask.messages;
    json_t *last = json_array_get(messages, json_array_size(messages) - 1);
    bool joins =
        g_str_equal(field_text(last, "role", ""), "user"); // many chat templates need turns
    g_autofree char *text = prompt_fill(&dialogue->model->prompts, kind, &facts, last && !joins);
    record(dialogue, "user", text);
    if (joins) {
        g_autofree char *joined = g_strjoin("\n\n", field_text(last, "content", ""), text, NULL);
        field_set_text(last, "content", joined);
    } else {
        json_array_append_new(messages, wire_message("user", text));
    }
}

void dialogue_restart(Dialogue *dialogue, PromptKind kind, const char *problem) {
    json_array_clear(dialogue->ask.messages);
    dialogue->last_input = 0;
    dialogue_say(dialogue, kind, problem);
}

// Ollama drops the oldest messages when its context is full, and only its count shows that. A
// hosted service refuses instead, and its count may fall because another of its hosts answered.
static bool check_input(Dialogue *dialogue, const Reply *reply, GError **error) {
    gint64 before = dialogue->last_input, now = reply->is_estimated ? 0 : reply->usage.input;
    dialogue->last_input = now;
    const Endpoint *endpoint = dialogue->model->endpoint;
    bool is_service =
        endpoint->provider.hosted && g_str_has_prefix(endpoint->url, endpoint->provider.base_url);
    return !now || now >= before || is_service ||
           refuse(error, ERROR_TRANSIENT,
                  "the conversation grew, but the server's count fell from %" G_GINT64_FORMAT
                  " to %" G_GINT64_FORMAT " tokens, so it has dropped earlier messages; enlarge "
                  "its context (for Ollama, with OLLAMA_CONTEXT_LENGTH)",
                  before, now);
}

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

// When a reply outgrows Ollama's context, the model loses the start of the prompt and writes on.
// Nothing in the reply says so.
static bool check_ollama_context(const Model *model, HttpClient *client, GCancellable *cancel,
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

static void account(Dialogue *dialogue, const Reply *reply) {
    dialogue->has_reply = true;
    if (reply->version) {
        g_autofree char *version = endpoint_redact(dialogue->model->endpoint, reply->version);
        dialogue->answer->effort.version = g_intern_string(version);
    }
    dialogue->facts.used += reply->usage.output;
    dialogue->answer->time_us += reply->time_us;
    if (reply->reasoning->len)
        record(dialogue, "reasoning", reply->reasoning->str);
    if (reply->complaint)
        record(dialogue, "server", reply->complaint);
    else if (reply->text->len || !reply->submission)
        record(dialogue, "assistant", reply->text->str);
    if (reply->broken_call)
        record(dialogue, "broken call", reply->broken_call);
    if (reply->submission)
        record(dialogue, TOOL_NAME, reply->submission);
}

Reply *dialogue_send(Dialogue *dialogue, GError **error) {
    const Model *model = dialogue->model;
    g_autoptr(Reply) reply = model_call(model, dialogue->client, &dialogue->ask, dialogue->request,
                                        &dialogue->answer->effort, error);
    if (!reply || !check_input(dialogue, reply, error))
        return NULL;
    if (model->endpoint->provider.shifts_context &&
        !check_ollama_context(model, dialogue->client, dialogue->request->cancel, &reply->usage,
                              error))
        return NULL;
    if (!dialogue->has_reply && reply->complaint) // never the model's fault
        return refuse_null(error, ERROR_FATAL,
                           "%s: %s (lower --max-tokens, or enlarge the context)",
                           model->endpoint->shown_url, reply->complaint);
    account(dialogue, reply);
    return g_steal_pointer(&reply);
}

char *dialogue_judge(Dialogue *dialogue, const char *written, RequestEnd ending) {
    g_autofree char *redacted =
        written ? endpoint_redact(dialogue->model->endpoint, written) : NULL;
    return judge_attempt(dialogue->answer, dialogue->request, redacted, ending);
}
