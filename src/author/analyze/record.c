#include "author/analyze/record.h"

#include "chess/fen.h"
#include "job/answer_json.h"

Analysis *analysis_new(const char *id, guint number, const Position *position, Answer *answer) {
    return answer ? g_memdup2(&(Analysis){{0}, g_strdup(id), number, *position, answer},
                              sizeof(Analysis))
                  : NULL;
}

void analysis_free(Analysis *analysis) {
    if (!analysis)
        return;
    g_free(analysis->id);
    answer_free(analysis->answer);
    g_free(analysis);
}

static json_t *encode(const void *record) {
    const Analysis *analysis = record;
    json_t *answer = answer_to_json(analysis->answer);
    if (!analysis->id)
        return json_pack("{ss,so}", "fen", fen_format_short(&analysis->position).text, "answer",
                         answer);
    return json_pack("{so,ss,si,so}", "id", value_text(analysis->id), "fen",
                     fen_format(&analysis->position).text, "number", analysis->number, "answer",
                     answer);
}

static void *decode(const json_t *json, G_GNUC_UNUSED const void *context, GError **error) {
    Position position;
    if (!fen_parse(field_text(json, "fen", ""), &position, error))
        return NULL;
    return analysis_new(field_text(json, "id", NULL), (guint)field_int(json, "number", 0),
                        &position,
                        answer_from_json(json_object_get(json, "answer"), &position, error));
}

const RecordFormat analysis_format = {encode, decode, (GDestroyNotify)analysis_free};
