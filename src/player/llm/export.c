#include "player/llm/export.h"

#include "player/llm/dialogue.h"

const RequestFile *export_file_of(const PlayerSpec *spec, ExportFormat format, GError **error) {
    static const RequestFile prompts = {"", "\n", "\n"};
    if (spec->class != &llm_class)
        return refuse_null(error, ERROR_INPUT,
                           "%s gets no prompts to export; name a model, as in -e llm:openai/MODEL",
                           spec->info.name);
    const Model *model = spec->shared;
    if (model->is_agent)
        return refuse_null(error, ERROR_INPUT,
                           "--mode agent takes turns with the model, so it cannot be exported; "
                           "leave it out");
    return format == EXPORT_BATCH ? batch_file_of(model->endpoint->wire) : &prompts;
}

static json_t *batch_line(const Model *model, Ask ask, const char *id) {
    ask.stream = false;
    return batch_request(model->endpoint->wire, id, model_body(model, &ask));
}

char *export_line(const PlayerSpec *spec, ExportFormat format, const Request *request) {
    const Model *model = spec->shared;
    g_autoptr(Dialogue) dialogue = dialogue_new(model, request, NULL);
    g_autoptr(json_t) line = format == EXPORT_BATCH
                                 ? batch_line(model, dialogue->ask, request->id)
                                 : json_pack("{so so}", "id", value_text(request->id), "messages",
                                             chat_messages(&dialogue->ask));
    return json_dumps(line, MODEL_JSON_REALS | JSON_COMPACT);
}
