// A rating run position by position: CSV rows, missed positions and transcripts.
#include "render/rating/rating.h"

#include "base/csv/writer.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "job/answer_json.h"
#include "rating/run/answers.h"
#include "render/common/position_json.h"
#include "suite/epd/writer.h"

static char *best_moves(const SuiteItem *item) {
    GString *text = g_string_new(NULL);
    int top = point_table_top(&item->table);
    for (guint i = 0; i < item->table.count; i++)
        if (item->table.entries[i].points == top)
            g_string_append_printf(text, "%s%s", text->len ? " " : "",
                                   move_san(&item->position, item->table.entries[i].move).text);
    if (item->mate)
        g_string_append_printf(text, "%s#%d", text->len ? " " : "", item->mate);
    return g_string_free(text, FALSE);
}

static void add_search(json_t *row, const Result *result) {
    const SearchPoint *at = &result->solved_at;
    const Answer *answer = result->answer;
    bool mates = answer->has_score && score_is_mate(answer->score);
    field_set(row, "score", answer->has_score ? json_integer(answer->score) : json_null());
    field_set(row, "mate_in", mates ? json_integer(score_mate_moves(answer->score)) : json_null());
    field_set(row, "pv", pv_to_json(result));
    field_set(row, "solved_ms", at->time_us ? json_real((double)at->time_us / 1000) : json_null());
    field_set(row, "solved_depth", at->time_us ? json_integer(at->depth) : json_null());
    field_set(row, "solved_nodes", at->time_us ? json_integer(at->nodes) : json_null());
    field_set_text(row, "mate", mate_verdict_name(result_mate(result)));
}

static json_t *row_of(const RatingRun *run, const Result *result) {
    const SuiteItem *item = &result->item;
    const Answer *answer = result->answer;
    g_autofree char *best = best_moves(item);
    json_t *json = json_object();
    field_set_text(json, "id", item->id);
    field_set_text(json, "theme", suite_theme(run->plan.suite, item)->id);
    field_set_text(json, "fen", fen_format(&item->position).text);
    field_set_text(json, "outcome", outcome_name(answer->outcome));
    move_add_json(json, &item->position, answer->move);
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
    add_search(json, result);
    if (run->plan.epochs > 1)
        field_set_int(json, "epoch", result->epoch + 1);
    if (run->player.kind == PLAYER_LLM)
        field_set_int(json, "points_after_retries", result_points_after_retries(result));
    if (run->plan.suite->has_values) {
        field_set_real(json, "loss", result_loss_percent(result));
        field_set_text(json, "blunder", blunder_id_of(result));
    }
    return json;
}

bool rating_write_csv(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const RatingRun *run = data;
    for (guint i = 0; i < run->results->len; i++) {
        g_autoptr(json_t) row = row_of(run, result_at(run->results, i));
        csv_write_object(stream, row, i == 0);
    }
    return true;
}

bool rating_write_missed(FILE *stream, const void *data, G_GNUC_UNUSED GError **error) {
    const RatingRun *run = data;
    for (Answers answers = {0}; answers_next(run->results, &answers);) {
        bool is_missed = true;
        for (guint i = 0; i < answers.count; i++)
            is_missed &= answers.results[i]->points <= 0 || result_is_blunder(answers.results[i]);
        if (is_missed)
            epd_write_listed(stream, answers_item(&answers), "missed");
    }
    return true;
}

json_t *rating_transcript_json(const RatingRun *run, const Result *result) {
    json_t *json = row_of(run, result);
    field_set(json, "transcript", transcript_to_json(result->answer->transcript));
    return json;
}

void rating_print_transcript(FILE *stream, const Result *result) {
    const SuiteItem *item = &result->item;
    const Answer *answer = result->answer;
    g_autofree char *id = text_line(item->id), *best = best_moves(item);
    fprintf(stream, "Position: %s\nFEN: %s\nBest: %s\nAnswer: %s, ", id,
            fen_format(&item->position).text, best,
            answer->move ? move_san(&item->position, answer->move).text
                         : outcome_name(answer->outcome));
    if (item->has_values)
        fprintf(stream, "a loss of %.1f%%\n", result_loss_percent(result));
    else
        fprintf(stream, "%d of %d points\n", result->points, item->max_points);
    for (guint i = 0; answer->transcript && i < answer->transcript->len; i++) {
        const Message *message = answer->transcript->pdata[i];
        g_autofree char *role = text_line(message->role), *text = text_block(message->text);
        fprintf(stream, "\n[%s]\n%s\n", role, text);
    }
}
