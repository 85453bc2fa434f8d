#include "rating/result.h"

#include "base/text.h"
#include "chess/moves.h"
#include "chess/notation.h"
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

// Every one of the solver's moves must be the listed one, or mate.
static bool solves_puzzle(const Result *result) {
    const SuiteItem *item = &result->item;
    g_autofree char *played = g_strdup(result->played ? result->played : "");
    char *rest = played;
    Position position = item->position;
    for (guint ply = 0; ply < item->solution_length; ply++) {
        Move move = item->solution[ply];
        if (ply % 2 == 0 && move_parse(&position, text_next_word(&rest), &move) != MOVE_PARSED)
            return false;
        position = position_after(&position, move);
        if (ply % 2 == 0 && position_in_check(&position) && !moves_exist(&position))
            return true;
        if (move != item->solution[ply])
            return false;
    }
    return true;
}

int result_points(const Result *result) {
    if (result->item.solution_length == 0)
        return item_points(&result->item, result->answer->move);
    return result->answer->move && solves_puzzle(result) ? result->item.max_points : 0;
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

static bool check_points(const json_t *json, const Result *result, GError **error) {
    if (field_int(json, "points", G_MAXINT64) != result->points) {
        g_autofree char *stored = value_excerpt(json_object_get(json, "points"));
        return refuse(error, ERROR_INPUT,
                      "\"points\" is %s, but by the record's table the answer earns %d", stored,
                      result->points);
    }
    MoveText first = move_coordinates(result->answer->move);
    if (result->played && result->answer->move && !g_str_has_prefix(result->played, first.text))
        return refuse(error, ERROR_INPUT, "\"played\" does not start with the answer's move");
    int most = result->answer->move ? CLASSIC_MAX_POINTS : 0;
    return fields_check_counts(json, (const char *[]){"classic_points", NULL}, error) &&
           (field_int(json, "classic_points", 0) <= most ||
            refuse(error, ERROR_INPUT, "\"classic_points\" can be at most %d here", most));
}

static void *decode(const json_t *json, const void *suite, GError **error) {
    g_autoptr(Result) result = g_new0(Result, 1);
    if (suite_item_from_json(json, suite, &result->item, error))
        result->answer =
            answer_from_json(json_object_get(json, "answer"), &result->item.position, error);
    if (!result->answer)
        return NULL;
    result->played = joined_moves(json_object_get(json, "played"));
    result->points = result_points(result);
    result->classic_points = (int)field_int(json, "classic_points", -1);
    return check_points(json, result, error) ? g_steal_pointer(&result) : NULL;
}

RecordFormat result_format(const Suite *suite) {
    return (RecordFormat){encode, decode, (GDestroyNotify)result_free, suite};
}
