#include "rating/run/result.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "job/answer_json.h"
#include "rating/concepts/probes.h"
#include "stats/classic.h"
#include "suite/suite_json.h"

void result_free(Result *result) {
    if (!result)
        return;
    suite_item_clear(&result->item);
    answer_free(result->answer);
    g_free(result->played);
    g_free(result->pv);
    g_free(result->illegal_in_pv);
    g_clear_pointer(&result->probes, g_array_unref);
    g_clear_pointer(&result->again, g_array_unref);
    g_free(result);
}

void result_locate(Result *result, guint players, guint epochs) {
    result->place = result->record.task / players / epochs;
    result->epoch = result->record.task / players % epochs;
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
        if (ply % 2 == 0 && position_is_mate(&position))
            return true;
        if (move != item->solution[ply])
            return false;
    }
    return true;
}

MateVerdict result_mate(const Result *result) {
    const SuiteItem *item = &result->item;
    const Answer *answer = result->answer;
    if (!item->mate || !answer->move)
        return MATE_UNCLAIMED;
    if (!answer->has_score && !answer->depth)
        return mate_is_proven(item, answer->move) ? MATE_BEST : MATE_UNCLAIMED;
    MoveText move = move_coordinates(answer->move);
    MateVerdict claim = mate_verdict_on_move(item, answer->has_score ? answer->score : 0,
                                             result->pv ? result->pv : move.text, answer->move);
    return claim != MATE_FALSE && mate_verdict(item, SCORE_MATE - 1, move.text) == MATE_BEST
               ? MATE_BEST
               : claim;
}

int result_points(const Result *result) {
    if (result_mate(result) == MATE_BEST)
        return suite_item_top(&result->item);
    if (result->item.solution_length == 0)
        return item_points(&result->item, result->answer->move);
    return result->answer->move && solves_puzzle(result) ? result->item.max_points : 0;
}

void result_count_first_try(Result *result) {
    Answer *answer = result->answer;
    const Effort *effort = &answer->effort;
    if (!answer->move || !(effort->illegal_tries || effort->cut_off || effort->filtered))
        return;
    result->retried = answer->move;
    answer->move = MOVE_NONE;
    answer->outcome = effort->illegal_tries ? OUTCOME_ILLEGAL : OUTCOME_NO_ANSWER;
    g_free(answer->detail);
    answer->detail = g_strdup_printf("%s, but only with a retry",
                                     move_san(&result->item.position, result->retried).text);
    result->points = 0;
    result->classic_points = MIN(result->classic_points, 0);
}

int result_points_after_retries(const Result *result) {
    Result retried = *result;
    retried.answer = &(Answer){OUTCOME_MOVE, result->retried};
    return result->retried ? result_points(&retried) : result->points;
}

static json_t *again_json(const GArray *again) {
    json_t *list = json_array();
    for (guint i = 0; i < again->len; i++) {
        const SecondAnswer *second = &g_array_index(again, SecondAnswer, i);
        json_array_append_new(list,
                              json_pack("{ss,ss,si}", "fen", fen_format(&second->position).text,
                                        second->move ? "move" : "outcome",
                                        second->move ? move_coordinates(second->move).text
                                                     : outcome_name(second->outcome),
                                        "score", second->score));
    }
    return list;
}

static json_t *probes_json(const GArray *scores) {
    json_t *list = json_array();
    for (guint i = 0; i < scores->len; i++) {
        int score = g_array_index(scores, int, i);
        json_array_append_new(list, score == PROBE_NO_SCORE ? json_null() : json_integer(score));
    }
    return list;
}

static bool read_probes(const json_t *list, Result *result, GError **error) {
    if (list)
        result->probes = g_array_new(FALSE, FALSE, sizeof(int));
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_int_t score = json_integer_value(json_array_get(list, i));
        bool is_score =
            json_is_integer(json_array_get(list, i)) && score > -SCORE_MATE && score < SCORE_MATE;
        g_array_append_vals(result->probes, &(int){is_score ? (int)score : PROBE_NO_SCORE}, 1);
    }
    return !list || result->probes->len == probes_score_count() ||
           refuse(error, ERROR_INPUT, "\"probes\" must have %u scores", probes_score_count());
}

static void add_search(json_t *json, const Result *result) {
    const SearchPoint *at = &result->solved_at;
    if (result->pv)
        field_set_text(json, "pv", result->pv);
    if (at->time_us)
        field_set(json, "solved_at",
                  json_pack("{sI,si,sI}", "time_us", (json_int_t)at->time_us, "depth", at->depth,
                            "nodes", (json_int_t)at->nodes));
    if (result->again)
        field_set(json, "again", again_json(result->again));
    if (result->illegal_in_pv)
        field_set_text(json, "illegal_in_pv", result->illegal_in_pv);
    if (result->probes)
        field_set(json, "probes", probes_json(result->probes));
}

static json_t *encode(const void *record) {
    const Result *result = record;
    json_t *json = suite_item_to_json(&result->item);
    g_auto(GStrv) played = result->played ? g_strsplit(result->played, " ", -1) : NULL;
    if (played)
        field_set(json, "played", value_texts((const char *const *)played));
    if (result->epoch)
        field_set_int(json, "epoch", result->epoch + 1);
    field_set_int(json, "points", result->points);
    if (result->classic_points >= 0)
        field_set_int(json, "classic_points", result->classic_points);
    if (result->speed)
        field_set_int(json, "speed", result->speed);
    field_set(json, "answer", answer_to_json(result->answer));
    add_search(json, result);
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
    gint64 points = field_int(json, "points", G_MAXINT64);
    // Releases up to 2.0 judged a mate by the claim alone.
    bool is_by_claim = result->item.mate && result->answer->move &&
                       points == (result->answer->has_score && score_is_mate(result->answer->score)
                                      ? suite_item_top(&result->item)
                                      : item_points(&result->item, result->answer->move));
    if (points != result->points && !is_by_claim) {
        g_autofree char *stored = value_excerpt(json_object_get(json, "points"));
        return refuse(error, ERROR_INPUT,
                      "\"points\" is %s, but by the record's table the answer earns %d", stored,
                      result->points);
    }
    MoveText first = move_coordinates(result->answer->move);
    if (result->played && result->answer->move && !g_str_has_prefix(result->played, first.text))
        return refuse(error, ERROR_INPUT, "\"played\" does not start with the answer's move");
    int most = result->answer->move ? CLASSIC_MAX_POINTS : 0;
    return fields_check_counts(json, (const char *[]){"classic_points", "speed", NULL}, error) &&
           (field_int(json, "classic_points", 0) <= most ||
            refuse(error, ERROR_INPUT, "\"classic_points\" can be at most %d here", most));
}

static bool read_search(const json_t *json, Result *result, GError **error) {
    const json_t *at = json_object_get(json, "solved_at"), *again = json_object_get(json, "again");
    result->pv = g_strdup(field_text(json, "pv", NULL));
    if (field_text(json, "illegal_in_pv", NULL))
        result->illegal_in_pv = text_excerpt(field_text(json, "illegal_in_pv", NULL), 10);
    result->solved_at = (SearchPoint){field_int_within(at, "time_us", 0, G_MAXINT64),
                                      field_int_within(at, "nodes", 0, G_MAXINT64),
                                      (int)field_int_within(at, "depth", 0, G_MAXINT)};
    if (again)
        result->again = g_array_new(FALSE, FALSE, sizeof(SecondAnswer));
    if (json_array_size(again) > MAX_ASKED_AGAIN)
        return refuse(error, ERROR_INPUT, "\"again\" has more than %d answers", MAX_ASKED_AGAIN);
    for (size_t i = 0; i < json_array_size(again); i++) {
        const json_t *stored = json_array_get(again, i);
        SecondAnswer second = {.score =
                                   (int)field_int_within(stored, "score", -SCORE_MATE, SCORE_MATE),
                               .outcome = outcome_from_name(field_text(stored, "outcome", "move"))};
        if (second.outcome == OUTCOME_COUNT)
            return refuse(error, ERROR_INPUT, "\"again\" has an unknown outcome");
        if (!fen_parse(field_text(stored, "fen", ""), &second.position, error) ||
            (second.outcome == OUTCOME_MOVE &&
             !move_read(&second.position, field_text(stored, "move", ""), &second.move, error)))
            return false;
        g_array_append_val(result->again, second);
    }
    return fields_check_counts(at, (const char *[]){"time_us", "nodes", "depth", NULL}, error);
}

static void *decode(const json_t *json, const void *suite, GError **error) {
    g_autoptr(Result) result = g_new0(Result, 1);
    if (suite_item_from_json(json, suite, &result->item, error))
        result->answer =
            answer_from_json(json_object_get(json, "answer"), &result->item.position, error);
    if (!result->answer || !read_search(json, result, error) ||
        !read_probes(json_object_get(json, "probes"), result, error))
        return NULL;
    result->played = joined_moves(json_object_get(json, "played"));
    result->points = result_points(result);
    result->classic_points = (int)field_int(json, "classic_points", -1);
    result->speed = (int)field_int_within(json, "speed", 0, G_MAXINT);
    return check_points(json, result, error) ? g_steal_pointer(&result) : NULL;
}

RecordFormat result_format(const Suite *suite) {
    return (RecordFormat){encode, decode, (GDestroyNotify)result_free, suite};
}
