#include "report/summary.h"

#include "report/estimate.h"
#include "stats/classic.h"
#include "store/answer_json.h"
#include "store/run_file.h"
#include "suite/index.h"
#include "suite/item_json.h"

#include <math.h>

static void result_clear(gpointer data) {
    Result *result = data;
    suite_item_clear(&result->item);
    answer_free(result->answer);
    g_free(result->played);
}

static GArray *results_new(void) {
    GArray *results = g_array_new(FALSE, FALSE, sizeof(Result));
    g_array_set_clear_func(results, result_clear);
    return results;
}

static guint player_count(const json_t *header) {
    return (guint)json_array_size(json_object_get(header, "players"));
}

Summary *summary_new(json_t *header, guint player_index, GError **error) {
    const char *kind = field_text(header, "kind", "");
    if (!g_str_equal(kind, "rate") && !g_str_equal(kind, "compare"))
        return refuse_null(error, ERROR_INPUT, "this is a run of `%s`, not of `rate`", kind);
    if (player_index >= player_count(header))
        return refuse_null(error, ERROR_INPUT, "the run has no player %u", player_index + 1);
    Summary *summary = g_new0(Summary, 1);
    summary->header = json_incref(header);
    summary->player = json_array_get(json_object_get(header, "players"), player_index);
    summary->player_index = player_index;
    summary->suite = suite_from_header(header);
    summary->calibration = calibration_built_in(summary->suite);
    summary->results = results_new();
    summary->expected = run_header_own_tasks(header) / player_count(header);
    return summary;
}

void summary_free(Summary *summary) {
    if (!summary)
        return;
    json_decref(summary->header);
    suite_free(summary->suite);
    calibration_free(summary->calibration);
    g_array_unref(summary->results);
    g_clear_pointer(&summary->themes, g_array_unref);
    g_clear_pointer(&summary->tags, g_array_unref);
    g_clear_pointer(&summary->rating_bands, g_array_unref);
    g_free(summary);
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

static void settle_classic_points(const Summary *summary, Result *result) {
    if (g_strcmp0(summary->suite->published_as, "sts-v3") == 0)
        result->classic_points = result->points;
}

bool summary_add(json_t *record, void *data, GError **error) {
    Summary *summary = data;
    Result result = {.task = (guint)field_int(record, "task", 0)};
    if (result.task % player_count(summary->header) != summary->player_index)
        return true;
    if (suite_item_from_json(record, summary->suite, &result.item, error))
        result.answer =
            answer_from_json(json_object_get(record, "answer"), &result.item.position, error);
    if (!result.answer) {
        result_clear(&result);
        return false;
    }
    if (!summary->keeps_transcripts)
        json_decref(g_steal_pointer(&result.answer->transcript));
    gint64 classic = field_int(record, "classic_points", -1);
    gint64 elapsed_ms = field_int(record, "elapsed_ms", 0);
    result.points =
        (int)field_int_within(record, "points", -SUITE_MAX_POINTS, result.item.max_points);
    result.classic_points = (int)CLAMP(classic, -1, CLASSIC_MAX_POINTS);
    settle_classic_points(summary, &result);
    result.played = joined_moves(json_object_get(record, "played"));
    summary->elapsed_ms = MAX(summary->elapsed_ms, elapsed_ms);
    tally_add(&summary->all, &result);
    g_array_append_val(summary->results, result);
    return true;
}

Summary *summary_load(const char *path, guint player_index, bool keep_transcripts, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    g_autoptr(Summary) summary = summary_new(run_reader_header(reader), player_index, error);
    if (!summary) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    summary->keeps_transcripts = keep_transcripts;
    if (!run_reader_each(reader, summary_add, summary, error))
        return NULL;
    if (summary->results->len == 0)
        return refuse_null(error, ERROR_INPUT, "%s has no answers yet; go on with --resume", path);
    summary_finish(summary);
    return g_steal_pointer(&summary);
}

// A line was played against one solution, and says nothing about another.
static bool can_rescore(const SuiteItem *was, const SuiteItem *is) {
    return was->solution_length == is->solution_length &&
           (is->solution_length == 0 ||
            memcmp(was->solution, is->solution, is->solution_length * sizeof(Move)) == 0);
}

static void rescore(Result *result, const SuiteItem *item) {
    SuiteItem *own = &result->item;
    if (item->solution_length > 0)
        result->points = result->points > 0 ? item->max_points : 0;
    else
        result->points =
            point_table_points(&item->table, result->answer->move) * !!result->answer->move;
    own->theme = item->theme;
    own->max_points = item->max_points;
    g_free(own->table.entries);
    own->table = item->table;
    own->table.entries = g_memdup2(item->table.entries, item->table.count * sizeof(Entry));
}

bool summary_rescore(Summary *summary, Suite *suite, GError **error) {
    suite_free(summary->suite);
    summary->suite = suite;
    calibration_free(summary->calibration);
    summary->calibration = calibration_built_in(suite);
    g_autoptr(SuiteIndex) index = suite_index_new(suite);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) before = summary->results;
    summary->results = results_new();
    // Matching ids go first, so that a position which the run has twice fills each place once.
    for (int same_id = 1; same_id >= 0; same_id--) {
        for (guint i = 0; i < before->len; i++) {
            Result *result = &g_array_index(before, Result, i);
            const SuiteItem *item = result->answer ? suite_index_find(index, &result->item) : NULL;
            if (!item || g_str_equal(item->id, result->item.id) != same_id ||
                !can_rescore(&result->item, item) || !g_hash_table_add(used, (gpointer)item))
                continue;
            rescore(result, item);
            settle_classic_points(summary, result);
            g_array_append_val(summary->results, *result);
            *result = (Result){0};
        }
    }
    guint left_out = before->len - summary->results->len;
    if (summary->results->len == 0)
        return refuse(error, ERROR_INPUT, "%s has none of the run's positions", suite->name);
    if (left_out)
        g_message("Left out: %u of the run's positions, which %s lacks", left_out, suite->name);
    summary->expected -= MIN(left_out, summary->expected);
    summary_finish(summary);
    return true;
}

bool summary_calibrate(Summary *summary, Calibration *calibration, GError **error) {
    calibration_free(summary->calibration);
    summary->calibration = calibration;
    if (!calibration_check_suite(calibration, summary->suite, error) ||
        !estimate_check_points(summary, error))
        return false;
    summary_finish(summary);
    return true;
}

double summary_elo_at(const Summary *summary, double percent) {
    return summary->all.estimate.known ? curve_elo_at(&summary->calibration->percent, percent / 100)
                                       : NAN;
}

const char *summary_player_name(const Summary *summary) {
    return field_text(summary->player, "name", "");
}

bool summary_player_is(const Summary *summary, const char *kind) {
    return g_str_equal(field_text(summary->player, "kind", ""), kind);
}

bool summary_player_is_engine(const Summary *summary) {
    return run_player_is_engine(summary->player);
}

guint summary_faults(const Summary *summary) {
    return summary_player_is_engine(summary)
               ? summary->results->len - summary->outcomes[OUTCOME_MOVE]
               : 0;
}

double summary_cost(const Summary *summary) {
    const json_t *prices = json_object_get(summary->player, "incidental");
    double input = field_real(prices, "price-in", NAN),
           output = field_real(prices, "price-out", NAN);
    double cached = field_real(prices, "price-cached", input);
    const Effort *used = &summary->effort;
    return (input * (double)(used->input_tokens - used->cached_tokens) +
            cached * (double)used->cached_tokens + output * (double)used->output_tokens) /
           1e6;
}
