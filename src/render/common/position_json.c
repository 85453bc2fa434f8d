#include "render/common/position_json.h"

#include "chess/fen.h"
#include "chess/notation.h"
#include "chess/variation.h"
#include "job/answer_json.h"
#include "rating/summary/blunders.h"

json_t *move_add_json(json_t *json, const Position *position, Move move) {
    field_set_text(json, "move", move ? move_coordinates(move).text : NULL);
    field_set_text(json, "san", move ? move_san(position, move).text : NULL);
    return json;
}

static void add_puzzle(json_t *json, const SuiteItem *item) {
    json_t *solution = json_array();
    Position position = item->position;
    for (guint ply = 0; ply < item->solution_length; ply++) {
        json_array_append_new(solution,
                              move_add_json(json_object(), &position, item->solution[ply]));
        position = position_after(&position, item->solution[ply]);
    }
    field_set(json, "solution", solution);
    field_set_int(json, "rating", item->rating);
    field_set_text(json, "tags", item->tags);
}

json_t *theme_to_json(const Theme *theme) {
    return json_pack("{so,so}", "id", value_text(theme->id), "title", value_text(theme->title));
}

json_t *question_to_json(const Suite *suite, const SuiteItem *item) {
    json_t *json = json_object(), *table = json_array();
    for (guint i = 0; i < item->table.count; i++) {
        json_t *entry = move_add_json(json_object(), &item->position, item->table.entries[i].move);
        field_set_int(entry, "points", item->table.entries[i].points);
        json_array_append_new(table, entry);
    }
    field_set_text(json, "id", item->id);
    field_set_text(json, "theme", suite_theme(suite, item)->id);
    field_set_text(json, "fen", fen_format(&item->position).text);
    field_set_int(json, "max_points", item->max_points);
    field_set(json, "table", table);
    field_set_int(json, "unlisted_points", item->table.unlisted_points);
    if (item->mate)
        field_set_int(json, "mate", item->mate);
    if (item->solution_length > 0)
        add_puzzle(json, item);
    return json;
}

json_t *pv_to_json(const Result *result) {
    if (!result->pv)
        return json_null();
    Variation line = variation_read(&result->item.position, result->pv);
    g_autofree char *san = variation_san(&line);
    return value_text(san);
}

static void add_search(json_t *json, const Result *result) {
    const SearchPoint *at = &result->solved_at;
    const char *mate = mate_verdict_name(result_mate(result));
    if (result->answer->has_score)
        field_set_int(json, "score", result->answer->score);
    if (result->answer->has_score && score_is_mate(result->answer->score))
        field_set_int(json, "mate_in", score_mate_moves(result->answer->score));
    if (result->pv)
        field_set(json, "pv", pv_to_json(result));
    if (at->time_us)
        field_set(json, "solved_at",
                  json_pack("{sf,si,sI}", "time_ms", (double)at->time_us / 1000, "depth", at->depth,
                            "nodes", (json_int_t)at->nodes));
    if (mate)
        field_set_text(json, "mate", mate);
}

json_t *reply_to_json(const Result *result) {
    const Answer *answer = result->answer;
    json_t *json = move_add_json(json_object(), &result->item.position, answer->move);
    field_set_text(json, "outcome", outcome_name(answer->outcome));
    field_set_int(json, "points", result->points);
    field_set_flag(json, "best", result_is_best(result));
    field_set_real(json, "time_ms", (double)answer->time_us / 1000);
    if (result->item.has_values) {
        field_set_real(json, "loss", result_loss_percent(result));
        field_set_text(json, "blunder", blunder_id_of(result));
    }
    if (answer->depth)
        field_set_int(json, "depth", answer->depth);
    if (answer->nodes)
        field_set_int(json, "nodes", answer->nodes);
    add_search(json, result);
    if (answer->detail)
        field_set_text(json, "detail", answer->detail);
    if (result->played)
        field_set_text(json, "played", result->played);
    if (answer->transcript && answer->transcript->len > 0)
        field_set(json, "transcript", transcript_to_json(answer->transcript));
    return json;
}

json_t *pair_to_json(const Suite *suite, const Pair *pair) {
    json_t *json = question_to_json(suite, &pair->first->item);
    double gain = pair_gain(pair);
    field_set(json, "diff_points", gain == (int)gain ? json_integer((int)gain) : json_real(gain));
    field_set(json, "first", reply_to_json(pair->first));
    field_set(json, "second", reply_to_json(pair->second));
    return json;
}
