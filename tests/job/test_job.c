#include "support/check.h"

#include "job/job.h"
#include "stats/games/sprt.h"
#include "stats/paired.h"

#include <glib/gstdio.h>

enum { TASKS = 400, WORKERS = 8 };

typedef struct {
    Sprt sprt;
    PairedSequence sequence;
    guint taken;
    guint fails_at; // 0 for never
    gint taken_at_start[TASKS];
} Feature;

static json_t *encode(G_GNUC_UNUSED const void *record) {
    return json_object();
}

static void *decode(G_GNUC_UNUSED const json_t *json, G_GNUC_UNUSED const void *context,
                    G_GNUC_UNUSED GError **error) {
    return g_new0(Record, 1);
}

// Of the tasks that start together, the last one ends first.
static void *perform(G_GNUC_UNUSED Worker *worker, guint task, void *data, GError **error) {
    g_usleep(300UL * (WORKERS - task % WORKERS));
    if (task && task == ((const Feature *)data)->fails_at)
        return refuse_null(error, ERROR_TRANSIENT, "the server is busy");
    return g_new0(Record, 1);
}

static bool take(void *taken, void *data, G_GNUC_UNUSED GError **error) {
    Feature *feature = data;
    g_autofree Record *record = taken;
    assert_int_equal(record->task, feature->taken++);
    if (record->task % 2 && !feature->sprt.verdict)
        sprt_add_pair(&feature->sprt, record->task < 50 ? 4 : 0);
    paired_sequence_add(&feature->sequence, record->task, record->task % 6 == 1 ? 10 : 0, 10);
    return true;
}

static Next until_both_verdicts(void *data, G_GNUC_UNUSED guint task) {
    const Feature *feature = data;
    return feature->sprt.verdict && feature->sequence.decided ? NEXT_NONE : NEXT_START;
}

// As a feature does that chooses four opponents at a time from the results so far.
static Next in_rounds(void *data, guint task) {
    Feature *feature = data;
    feature->taken_at_start[task] = (gint)feature->taken;
    return task >= 20 ? NEXT_NONE : feature->taken < task / 4 * 4 ? NEXT_WAIT : NEXT_START;
}

// Gives the tasks that are missing.
static guint run(Feature *feature, Next (*next)(void *, guint), guint workers) {
    feature->sprt = sprt_start(&(SprtPlan){0, 100, 0.05, 0.05});
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL),
                    *path = g_build_filename(folder, "run", NULL);
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    Job job = {"test",
               "tasks",
               TASKS,
               .players = players,
               .format = {encode, decode, g_free},
               .data = feature,
               .next = next,
               .perform = perform,
               .take = take};
    g_autoptr(JobResult) result = job_run(&job, &(JobOptions){path, .jobs = workers}, NULL);
    assert_int_equal(g_remove(path) + g_rmdir(folder), 0);
    return result->missing;
}

TEST(the_order_of_arrival_changes_no_verdict) {
    Feature alone = {0}, together = {0};
    assert_int_equal(run(&alone, until_both_verdicts, 1), 0);
    assert_int_equal(run(&together, until_both_verdicts, WORKERS), 0);
    assert_true(alone.taken < TASKS);
    assert_int_equal(together.sprt.verdict, SPRT_ACCEPTS_H1);
    assert_int_equal(match_score_pairs(&together.sprt.score), 12);
    assert_true(alone.sprt.llr == together.sprt.llr);
    assert_true(together.sequence.decided);
    assert_memory_equal(&alone.sequence.gains, &together.sequence.gains, sizeof(Share));
}

TEST(a_feature_can_wait_for_earlier_results) {
    Feature feature = {0};
    assert_int_equal(run(&feature, in_rounds, WORKERS), 0);
    assert_int_equal(feature.taken, 20);
    for (int task = 0; task < 20; task++)
        assert_true(feature.taken_at_start[task] >= task / 4 * 4);
}

TEST(a_failed_task_ends_the_wait) {
    Feature feature = {.fails_at = 5};
    assert_true(run(&feature, in_rounds, WORKERS) > 0);
    assert_int_equal(feature.taken, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_arrival_changes_no_verdict),
        cmocka_unit_test(a_feature_can_wait_for_earlier_results),
        cmocka_unit_test(a_failed_task_ends_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
