#include "author/analyze/analyze.h"

#include "base/text.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "job/reader.h"
#include "suite/epd/operations.h"
#include "suite/suite_json.h"

typedef struct {
    const Suite *suite;
    Limit limit;
} Searches;

static void *perform(Worker *worker, guint task, void *data, GError **error) {
    const Searches *searches = data;
    const SuiteItem *item = suite_item(searches->suite, task);
    g_autoptr(Game) game = game_new(&item->position);
    Request request = {.game = game, .limit = searches->limit, .new_game = true};
    return analysis_new(item->id, item->number, &item->position,
                        worker_play(worker, 0, &request, error));
}

static bool take(void *analysis, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error) {
    analysis_free(analysis);
    return true;
}

JobResult *analyze_run(const Suite *suite, GPtrArray *players, int multipv,
                       const JobOptions *options, GError **error) {
    const PlayerSpec *engine = player_spec_at(players, 0);
    Searches searches = {suite, engine->limit};
    searches.limit.multipv = multipv;
    for (guint i = 0; multipv == MULTIPV_ALL && i < suite->items->len; i++)
        searches.limit.multipv =
            MAX(searches.limit.multipv, moves_count(&suite_item(suite, i)->position));
    if (!player_spec_check_analysis(engine, searches.limit.multipv, error))
        return NULL;
    g_autoptr(json_t) plan = suite_plan_json(suite), about = suite_about_json(suite);
    field_set(plan, "multipv", multipv == MULTIPV_ALL ? json_string("all") : json_integer(multipv));
    Job job = {.kind = "analyze",
               .unit = "positions",
               .tasks = suite->items->len,
               .players = players,
               .plan = plan,
               .about = about,
               .format = analysis_format,
               .data = &searches,
               .perform = perform,
               .take = take};
    return job_run(&job, options, error);
}

Suite *analyze_suite_of(const char *fen, GError **error) {
    SuiteItem item = {.line = 1};
    if (!epd_parse_position(fen, &item.position, NULL, error))
        return NULL;
    if (!moves_exist(&item.position))
        return refuse_null(error, ERROR_INPUT, "the position has no legal move to analyse");
    Suite *suite = suite_new();
    suite->name = g_strdup("");
    suite->digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, fen_format(&item.position).text, -1);
    suite->total = 1;
    item.id = g_strdup("position");
    g_array_append_val(suite->items, item);
    return suite;
}

static bool add_position(void *record, void *data, G_GNUC_UNUSED GError **error) {
    AnalysisSummary *summary = data;
    Analysis *analysis = record;
    g_autofree char *id = analysis->id;
    analysis->id = text_line(id ? id : "");
    g_ptr_array_add(summary->positions, analysis);
    if (answer_line_count(analysis->answer) == 0) {
        summary->faults++;
        return true;
    }
    int depth = answer_line(analysis->answer, 0)->depth;
    summary->shallowest = MIN(summary->shallowest, depth);
    summary->deepest = MAX(summary->deepest, depth);
    return true;
}

AnalysisSummary *analysis_summary_load(const char *path, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    const RunHeader *header = run_reader_header(reader);
    g_autoptr(AnalysisSummary) summary = g_new(AnalysisSummary, 1);
    *summary = (AnalysisSummary){g_strdup(path), text_line(run_header_player(header, 0)->name),
                                 g_ptr_array_new_with_free_func(analysis_format.free),
                                 run_header_own_tasks(header), .shallowest = G_MAXINT};
    return run_reader_each_in_order(reader, &analysis_format, add_position, summary, error)
               ? g_steal_pointer(&summary)
               : NULL;
}

void analysis_summary_free(AnalysisSummary *summary) {
    g_free(summary->path);
    g_free(summary->engine);
    g_ptr_array_unref(summary->positions);
    g_free(summary);
}
