#include "rating/run/run.h"

#include "base/pattern.h"
#include "job/reader.h"
#include "suite/index.h"
#include "suite/suite_json.h"

json_t *rating_plan_json(const RatingPlan *plan) {
    json_t *json = json_object();
    // First, so that a refused --resume names this and not the order of positions.
    if (plan->is_comparison)
        field_set_flag(json, "early_stop", plan->early_stop);
    json_object_update_new(json, suite_plan_json(plan->suite));
    field_set_int(json, "seed", (gint64)plan->seed);
    if (plan->epochs > 1)
        field_set_int(json, "epochs", plan->epochs);
    if (plan->is_ccrl)
        field_set_flag(json, "ccrl", true);
    return json;
}

json_t *rating_about_json(const RatingPlan *plan) {
    json_t *json = suite_about_json(plan->suite);
    if (plan->has_reference_time)
        field_set_flag(json, "reference_time", true);
    field_set_int(json, "limit", plan->limit);
    if (plan->games)
        field_set_int(json, "games", plan->games);
    if (plan->filter)
        field_set_text(json, "filter", plan->filter);
    return json;
}

RatingPlan rating_plan_of(const RunHeader *header) {
    Suite *suite = suite_from_json(header->plan, header->about);
    // Before 3.0, the header had only the number of positions that --limit left.
    guint positions = rating_positions_of(header), limit = positions < suite->total ? positions : 0;
    return (RatingPlan){.suite = suite,
                        .limit = (guint)field_int(header->about, "limit", limit),
                        .filter = g_intern_string(field_text(header->about, "filter", NULL)),
                        .games = (guint)field_int_within(header->about, "games", 0, RUN_MAX_TASKS),
                        .seed = (guint64)field_int(header->plan, "seed", 1),
                        .epochs = rating_epochs_of(header),
                        .is_comparison = run_header_is(header, "compare"),
                        .early_stop = field_flag(header->plan, "early_stop"),
                        .has_reference_time = field_flag(header->about, "reference_time"),
                        .is_ccrl = field_flag(header->plan, "ccrl")};
}

guint rating_epochs_of(const RunHeader *header) {
    return (guint)field_int_within(header->plan, "epochs", 1, MAX_EPOCHS);
}

guint rating_positions_of(const RunHeader *header) {
    return header->tasks / MAX(1, header->players->len) / rating_epochs_of(header);
}

static json_t *plan_without_size(const RunHeader *header) {
    json_t *plan = json_copy(header->plan);
    json_object_del(plan, "selection");
    json_object_del(plan, "max_points");
    json_object_del(plan, "epochs");
    return plan;
}

bool rating_plans_agree_but_for_size(const RunHeader *first, const RunHeader *second) {
    g_autoptr(json_t) one = plan_without_size(first), other = plan_without_size(second);
    return json_equal(one, other);
}

void rating_run_free(RatingRun *run) {
    if (!run)
        return;
    g_free(run->path);
    player_info_clear(&run->player);
    suite_free(run->plan.suite);
    g_ptr_array_unref(run->results);
    g_clear_pointer(&run->probes, g_array_unref);
    g_free(run);
}

static GPtrArray *results_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
}

static int by_task(gconstpointer first, gconstpointer second) {
    return (int)(*(Result *const *)first)->record.task -
           (int)(*(Result *const *)second)->record.task;
}

static void add_result(RatingRun *run, Result *result) {
    result_count_first_try(result);
    if (g_strcmp0(run->plan.suite->published_as, CLASSIC_SUITE) == 0)
        result->classic_points = result->points;
    run->elapsed_ms = MAX(run->elapsed_ms, result->record.elapsed_ms);
    if (!run->probes)
        run->probes = g_steal_pointer(&result->probes);
    g_ptr_array_add(run->results, result);
}

GPtrArray *rating_runs_new(const char *path, const RunHeader *header, const RatingPlan *plan,
                           GPtrArray *results) {
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)rating_run_free);
    guint players = header->players->len;
    for (guint i = 0; i < players; i++) {
        RatingRun run = {g_strdup(path),
                         player_info_copy(run_header_player(header, i)),
                         *plan,
                         header->shard,
                         header->jobs,
                         run_header_own_tasks(header) / players,
                         .results = results_new(),
                         .created = g_intern_string(header->created),
                         .release = (guint)g_ascii_strtoull(header->program, NULL, 10)};
        suite_share(plan->suite);
        g_ptr_array_add(runs, g_memdup2(&run, sizeof run));
    }
    g_ptr_array_sort(results, by_task);
    for (guint i = 0; i < results->len; i++) {
        result_locate(results->pdata[i], players, plan->epochs);
        add_result(runs->pdata[result_at(results, i)->record.task % players], results->pdata[i]);
    }
    g_free(g_ptr_array_free(results, FALSE));
    for (guint i = 0; i < players; i++) {
        RatingRun *run = runs->pdata[i];
        run->repeats = repeats_of(run->results);
    }
    return runs;
}

static void rescore_result(Result *result, const SuiteItem *item) {
    SuiteItem *own = &result->item;
    // Its time was taken against the old solution.
    if (!suite_items_share_best(own, item))
        result->solved_at = (SearchPoint){0};
    own->theme = item->theme;
    own->mate = item->mate;
    own->has_values = item->has_values;
    own->max_points = item->max_points;
    g_free(own->table.entries);
    own->table = item->table;
    own->table.entries = g_memdup2(item->table.entries, item->table.count * sizeof(Entry));
    result->points = result_points(result);
}

// `used` has, for each item, the place of the run's position that it is for.
static bool take_place(GHashTable *used, const SuiteItem *item, const Result *result) {
    gpointer place = GUINT_TO_POINTER(result->place + 1), taken = g_hash_table_lookup(used, item);
    return taken ? taken == place : g_hash_table_insert(used, (gpointer)item, place);
}

static bool rescore(RatingRun *run, Suite *suite, GError **error) {
    suite_free(run->plan.suite);
    run->plan.suite = suite_share(suite);
    g_autoptr(SuiteIndex) index = suite_index_new(suite);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) before = run->results;
    run->results = results_new();
    // Matching ids go first, so that a position which the run has twice fills each place once.
    for (int same_id = 1; same_id >= 0; same_id--) {
        for (guint i = 0; i < before->len; i++) {
            Result *result = before->pdata[i];
            const SuiteItem *item = result ? suite_index_find(index, &result->item) : NULL;
            // A puzzle's line was played against one solution, and says nothing about another.
            if (!item || g_str_equal(item->id, result->item.id) != same_id ||
                !suite_items_share_line(&result->item, item) || !take_place(used, item, result))
                continue;
            rescore_result(result, item);
            add_result(run, g_steal_pointer(&before->pdata[i]));
        }
    }
    g_ptr_array_sort(run->results, by_task);
    guint left_out = before->len - run->results->len;
    if (left_out && run->results->len == 0)
        return refuse(error, ERROR_INPUT, "%s has none of the run's positions", suite->name);
    if (left_out)
        g_message("Left out: %u of the run's %s, which %s lacks", left_out, rating_run_unit(run),
                  suite->name);
    run->expected -= MIN(left_out, run->expected);
    return true;
}

static bool keep_result(void *result, void *results, G_GNUC_UNUSED GError **error) {
    g_ptr_array_add(results, result);
    return true;
}

static bool keep_without_transcript(void *result, void *results, GError **error) {
    g_clear_pointer(&((Result *)result)->answer->transcript, g_ptr_array_unref);
    return keep_result(result, results, error);
}

// A record alone cannot tell whether its "max_points" is true, but the header has their total.
static bool check_total(const char *path, const RunHeader *header, const GPtrArray *results,
                        GError **error) {
    gint64 total = 0, planned = field_int(header->plan, "max_points", 0);
    bool has_one_scale = results->len > 1;
    for (guint i = 0; i < results->len; i++) {
        total += result_at(results, i)->item.max_points;
        has_one_scale &=
            result_at(results, i)->item.max_points == result_at(results, 0)->item.max_points;
    }
    total /= (gint64)header->players->len * rating_epochs_of(header);
    // As after a script has added or removed records and set "tasks": their score is still true.
    if (has_one_scale && results->len == header->tasks && total != planned) {
        g_warning("%s: the records are not those that its header planned", path);
        return true;
    }
    return (results->len < header->tasks && total < planned) || total == planned ||
           refuse(error, ERROR_INPUT,
                  "%s:1: the header has %" G_GINT64_FORMAT
                  " points in all, but the records' \"max_points\" add up to %" G_GINT64_FORMAT
                  ". Restore the file, or run it again",
                  path, planned, total);
}

GPtrArray *rating_runs_load(const char *path, Suite *suite, bool keep_transcripts, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    const RunHeader *header = run_reader_header(reader);
    if (!run_header_is(header, "rate") && !run_header_is(header, "compare"))
        return refuse_null(error, ERROR_INPUT, "%s: this is a run of `%s`, not of `rate`", path,
                           header->kind);
    RatingPlan plan = rating_plan_of(header);
    g_autoptr(Suite) stored = plan.suite;
    if (header->players->len != (plan.is_comparison ? 2 : 1))
        return refuse_null(error, ERROR_INPUT, "%s:1: the header is damaged", path);
    RecordFormat format = result_format(stored);
    g_autoptr(GPtrArray) results = results_new();
    if (!run_reader_each(reader, &format, keep_transcripts ? keep_result : keep_without_transcript,
                         results, error) ||
        !check_total(path, header, results, error))
        return NULL;
    g_autoptr(GPtrArray) runs = rating_runs_new(path, header, &plan, g_steal_pointer(&results));
    for (guint i = 0; suite && i < runs->len; i++)
        if (!rescore(runs->pdata[i], suite, error))
            return NULL;
    return g_steal_pointer(&runs);
}

bool rating_runs_filter(GPtrArray *runs, const char *filter, GError **error) {
    g_autoptr(Pattern) ids = pattern_of_filter(filter, error);
    for (guint i = 0; ids && filter && i < runs->len; i++) {
        RatingRun *run = runs->pdata[i];
        if (run->plan.early_stop)
            return refuse(error, ERROR_INPUT,
                          "%s ran with --early-stop, so its verdict holds for all its positions "
                          "only; leave out --filter",
                          run->path);
        g_autoptr(GPtrArray) before = run->results;
        run->results = results_new();
        for (guint j = 0; j < before->len; j++)
            if (pattern_occurs(ids, result_at(before, j)->item.id))
                g_ptr_array_add(run->results, g_steal_pointer(&before->pdata[j]));
        if (run->results->len == 0)
            return refuse(error, ERROR_INPUT, "no id in %s matches --filter '%s'", run->path,
                          filter);
        run->expected -= MIN(before->len - run->results->len, run->expected);
    }
    return ids;
}

bool rating_run_check_begun(const RatingRun *run, GError **error) {
    return run->results->len > 0 ||
           refuse(error, ERROR_MISSING, "%s has no answers yet; go on with --resume", run->path);
}

const Result *rating_run_find(const RatingRun *run, const char *id, GError **error) {
    const GPtrArray *results = run->results;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        g_autofree char *numbered = g_strdup_printf("%s#%u", result->item.id, result->epoch + 1);
        if (g_str_equal(result->item.id, id) || g_str_equal(numbered, id))
            return result;
    }
    guint64 number;
    if (g_ascii_string_to_unsigned(id, 10, 1, results->len, &number, NULL))
        return result_at(results, (guint)number - 1);
    return refuse_null(
        error, ERROR_INPUT,
        "the run has no position '%s'; give an id such as '%s', or a number up to %u", id,
        result_at(results, 0)->item.id, results->len);
}
