#include "run/analyze.h"

#include "store/answer_json.h"
#include "suite/item_json.h"

typedef struct {
    const Suite *suite;
    Limit limit;
    guint faults;
} Analysis;

static json_t *perform(Crew *crew, guint task, void *data, GError **error) {
    const Analysis *analysis = data;
    const SuiteItem *item = suite_item(analysis->suite, task);
    g_autoptr(Game) game = game_new(&item->position);
    Request request = {.game = game, .limit = analysis->limit, .new_game = true};
    g_autoptr(Answer) answer = crew_play(crew, 0, &request, error);
    if (!answer)
        return NULL;
    json_t *record = suite_item_identity_json(item);
    field_set_int(record, "number", item->number);
    field_set(record, "answer", answer_to_json(answer));
    return record;
}

static bool collect(json_t *record, void *data, G_GNUC_UNUSED GError **error) {
    Analysis *analysis = data;
    const json_t *lines = json_object_get(json_object_get(record, "answer"), "lines");
    analysis->faults += json_array_size(lines) == 0;
    return true;
}

JobResult *analyze_run(const Suite *suite, PlayerSpec *engine, int multipv,
                       const JobOptions *options, guint *faults, GError **error) {
    if (!player_spec_check_analysis(engine, multipv, error))
        return NULL;
    Analysis analysis = {suite, engine->limit};
    analysis.limit.multipv = multipv;
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    g_ptr_array_add(players, engine);
    g_autoptr(json_t) plan = suite_plan_json(suite);
    g_autoptr(json_t) about = suite_about_json(suite);
    field_set_int(plan, "multipv", multipv);
    Job job = {.kind = "analyze",
               .unit = "positions",
               .tasks = suite->items->len,
               .players = players,
               .plan = plan,
               .about = about,
               .data = &analysis,
               .perform = perform,
               .collect = collect};
    JobResult *result = job_run(&job, options, error);
    *faults = analysis.faults;
    return result;
}
