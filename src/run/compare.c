#include "run/compare.h"

#include "base/seed.h"
#include "run/rate.h"
#include "stats/paired.h"

// Suites are sorted by theme, and a verdict from their start would be one on the first theme.
static void shuffle(Suite *suite, guint64 seed) {
    g_autoptr(GRand) random = seed_generator(seed_derive_text(seed, "order of positions"));
    for (guint left = suite->items->len; left > 1; left--) {
        SuiteItem *drawn = suite_item(suite, (guint)g_rand_int_range(random, 0, (gint32)left));
        SuiteItem last = *suite_item(suite, left - 1);
        *suite_item(suite, left - 1) = *drawn;
        *drawn = last;
    }
}

static PairedSequence *sequence_of(void *tasks) {
    return ((RateTasks *)tasks)->observer;
}

static bool collect(json_t *record, void *data, G_GNUC_UNUSED GError **error) {
    const RateTasks *tasks = data;
    guint task = (guint)field_int(record, "task", 0);
    int most = suite_item(tasks->suite, task / 2)->max_points;
    int points = (int)field_int_within(record, "points", -SUITE_MAX_POINTS, most);
    paired_sequence_add(sequence_of(data), task, points, most);
    return true;
}

static bool is_decided(void *tasks) {
    return sequence_of(tasks)->decided;
}

static char *running_difference(void *tasks) {
    const Share *gains = &sequence_of(tasks)->gains;
    return gains->count > 0 ? g_strdup_printf("difference %+.1f", 100 * share_value(gains)) : NULL;
}

JobResult *compare_run(const Contest *contest, const JobOptions *options, GError **error) {
    if (contest->early_stop)
        shuffle(contest->suite, contest->seed);
    g_autoptr(RateTasks) tasks =
        rate_tasks_new(contest->suite, contest->players, contest->seed, contest->near);
    // First in the plan, so that a refused --resume names this and not the order of positions.
    json_t *plan = json_pack("{sb}", "early_stop", contest->early_stop);
    json_object_update_new(plan, tasks->plan);
    tasks->plan = plan;
    g_autoptr(PairedSequence) sequence = paired_sequence_new(contest->early_stop);
    tasks->observer = sequence;
    Job job = rate_job(tasks);
    job.kind = "compare";
    job.unit = "answers";
    job.collect = collect;
    job.is_decided = is_decided;
    job.is_sequential = contest->early_stop;
    job.status = running_difference;
    return job_run(&job, options, error);
}
