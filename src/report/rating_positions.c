// A rating run position by position: CSV rows, missed positions and transcripts.
#include "report/rating.h"

#include "base/csv_writer.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "suite/epd_writer.h"

static char *best_moves(const SuiteItem *item) {
    GString *text = g_string_new(NULL);
    int top = point_table_top(&item->table);
    for (guint i = 0; i < item->table.count; i++)
        if (item->table.entries[i].points == top)
            g_string_append_printf(text, "%s%s", text->len ? " " : "",
                                   move_san(&item->position, item->table.entries[i].move).text);
    return g_string_free(text, FALSE);
}

json_t *rating_result_to_json(const Summary *summary, const Result *result) {
    const SuiteItem *item = &result->item;
    const Answer *answer = result->answer;
    g_autofree char *best = best_moves(item);
    json_t *json = json_object();
    field_set_text(json, "id", item->id);
    field_set_text(json, "theme", suite_theme(summary->suite, item)->id);
    field_set_text(json, "fen", fen_format(&item->position).text);
    field_set_text(json, "outcome", outcome_name(answer->outcome));
    field_set_text(json, "move", answer->move ? move_coordinates(answer->move).text : NULL);
    field_set_text(json, "san", answer->move ? move_san(&item->position, answer->move).text : NULL);
    field_set_int(json, "points", result->points);
    field_set_int(json, "max_points", item->max_points);
    field_set_flag(json, "best", result_is_best(result));
    field_set_text(json, "best_moves", best);
    field_set_real(json, "time_ms", (double)answer->time_us / 1000);
    field_set_int(json, "depth", answer->depth);
    field_set_int(json, "nodes", answer->nodes);
    field_set_int(json, "attempts", answer->effort.attempts);
    field_set_int(json, "input_tokens", answer->effort.input_tokens);
    field_set_int(json, "output_tokens", answer->effort.output_tokens);
    field_set_text(json, "played", result->played);
    field_set_text(json, "detail", answer->detail);
    return json;
}

bool rating_write_csv(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Summary *summary = data;
    for (guint i = 0; i < summary->results->len; i++) {
        g_autoptr(json_t) row = rating_result_to_json(summary, summary_result(summary, i));
        csv_write_object(stream, row, i == 0);
    }
    return true;
}

bool rating_write_missed(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const Summary *summary = data;
    for (guint i = 0; i < summary->results->len; i++)
        if (summary_result(summary, i)->points <= 0)
            epd_write_item(stream, &summary_result(summary, i)->item, NULL);
    return true;
}

const Result *rating_find_result(const Summary *summary, const char *id, GError **error) {
    for (guint i = 0; i < summary->results->len; i++)
        if (g_str_equal(summary_result(summary, i)->item.id, id))
            return summary_result(summary, i);
    guint64 number;
    if (g_ascii_string_to_unsigned(id, 10, 1, summary->results->len, &number, NULL))
        return summary_result(summary, (guint)number - 1);
    return refuse_null(
        error, ERROR_INPUT,
        "the run has no position '%s'; give an id such as '%s', or a number up to %u", id,
        summary_result(summary, 0)->item.id, summary->results->len);
}

void rating_print_transcript(FILE *stream, const Result *result) {
    const SuiteItem *item = &result->item;
    const Answer *answer = result->answer;
    g_autofree char *id = text_line(item->id), *best = best_moves(item);
    fprintf(stream, "Position: %s\nFEN: %s\nBest: %s\nAnswer: %s, %d of %d points\n", id,
            fen_format(&item->position).text, best,
            answer->move ? move_san(&item->position, answer->move).text
                         : outcome_name(answer->outcome),
            result->points, item->max_points);
    for (size_t i = 0; i < json_array_size(answer->transcript); i++) {
        const json_t *turn = json_array_get(answer->transcript, i);
        g_autofree char *role = text_line(field_text(turn, "role", ""));
        g_autofree char *text = text_block(field_text(turn, "text", ""));
        fprintf(stream, "\n[%s]\n%s\n", role, text);
    }
}
