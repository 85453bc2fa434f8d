#include "player/llm/export.h"

#include "player/llm/dialogue.h"

#define ID_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-"

enum { MAX_ID_LENGTH = 64, HASH_LENGTH = 16 };

static const RequestFile *batch_file_of(const Wire *wire) {
    static const RequestFile openai = {"", "\n", "\n", "OpenAI", 50000, 200};
    // Anthropic takes no upload: this is the body of the request that creates a batch.
    static const RequestFile anthropic = {"{\"requests\":[\n", ",\n",  "\n]}\n",
                                          "Anthropic",         100000, 256};
    return wire == &messages_wire ? &anthropic : &openai;
}

char *batch_id(const char *id) {
    if (*id && strlen(id) <= MAX_ID_LENGTH && !id[strspn(id, ID_CHARACTERS)])
        return g_strdup(id);
    g_autofree char *start = g_strndup(id, MAX_ID_LENGTH - HASH_LENGTH - 1);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    return g_strdup_printf("%s-%.*s", g_strcanon(start, ID_CHARACTERS, '_'), HASH_LENGTH, hash);
}

const RequestFile *export_file_of(const PlayerSpec *spec, ExportFormat format, GError **error) {
    static const RequestFile prompts = {"", "\n", "\n"};
    if (spec->class != &llm_class)
        return refuse_null(error, ERROR_INPUT,
                           "%s gets no prompts to export; name a model, as in -e llm:openai/MODEL",
                           spec->info.name);
    const Model *model = spec->prepared;
    if (model->is_agent)
        return refuse_null(error, ERROR_INPUT,
                           "--mode agent takes turns with the model, so it cannot be exported; "
                           "leave it out");
    return format == EXPORT_BATCH ? batch_file_of(model->endpoint->wire) : &prompts;
}

static json_t *batch_line(const Model *model, Ask ask, const char *id) {
    const Wire *wire = model->endpoint->wire;
    ask.stream = false;
    json_t *body = model_body(model, &ask);
    g_autofree char *custom_id = batch_id(id), *url = g_strconcat("/v1", wire->path, NULL);
    if (wire == &messages_wire)
        return json_pack("{ss so}", "custom_id", custom_id, "params", body);
    return json_pack("{ss ss ss so}", "custom_id", custom_id, "method", "POST", "url", url, "body",
                     body);
}

char *export_line(const PlayerSpec *spec, ExportFormat format, const Request *request) {
    const Model *model = spec->prepared;
    g_autoptr(Dialogue) dialogue = dialogue_new(model, request, NULL);
    g_autoptr(json_t) line = format == EXPORT_BATCH
                                 ? batch_line(model, dialogue->ask, request->id)
                                 : json_pack("{so so}", "id", value_text(request->id), "messages",
                                             chat_messages(&dialogue->ask));
    return json_dumps(line, MODEL_JSON_REALS | JSON_COMPACT);
}
