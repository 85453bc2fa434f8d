#include "rating/result.h"

#include "job/answer_json.h"
#include "stats/classic.h"
#include "suite/suite_json.h"

void result_free(Result *result) {
    if (!result)
        return;
    suite_item_clear(&result->item);
    answer_free(result->answer);
    g_free(result->played);
    g_free(result);
}

static json_t *encode(const void *record) {
    const Result *result = record;
    json_t *json = suite_item_to_json(&result->item);
    g_auto(GStrv) played = result->played ? g_strsplit(result->played, " ", -1) : NULL;
    if (played)
        field_set(json, "played", value_texts((const char *const *)played));
    field_set_int(json, "points", result->points);
    if (result->classic_points >= 0)
        field_set_int(json, "classic_points", result->classic_points);
    field_set(json, "answer", answer_to_json(result->answer));
    return json;
}

static char *joined_moves(const json_t *moves) {
    if (!moves)
        return NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        g_string_append_printf(text, "%s%s", i ? " " : "", move ? move : "");
    }
    return g_string_free(text, FALSE);
}

static void *decode(const json_t *json, const void *suite, GError **error) {
    g_autoptr(Result) result = g_new0(Result, 1);
    if (suite_item_from_json(json, suite, &result->item, error))
        result->answer =
            answer_from_json(json_object_get(json, "answer"), &result->item.position, error);
    if (!result->answer)
        return NULL;
    gint64 classic = field_int(json, "classic_points", -1);
    result->points =
        (int)field_int_within(json, "points", -SUITE_MAX_POINTS, result->item.max_points);
    result->classic_points = (int)CLAMP(classic, -1, CLASSIC_MAX_POINTS);
    result->played = joined_moves(json_object_get(json, "played"));
    return g_steal_pointer(&result);
}

RecordFormat result_format(const Suite *suite) {
    return (RecordFormat){encode, decode, (GDestroyNotify)result_free, suite};
}
