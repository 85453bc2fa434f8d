#include "rating/summary/tactics.h"

#include "rating/run/answers.h"
#include "stats/numeric.h"

static bool is_solved_or_not(const SuiteItem *item) {
    for (guint i = 0; i < item->table.count; i++)
        if (item->table.entries[i].points != 0 && item->table.entries[i].points != item->max_points)
            return false;
    return item->solution_length == 0;
}

static char **failed_ids(const GPtrArray *results) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (Answers answers = {0}; answers_next(results, &answers);) {
        if (!is_solved_or_not(answers_item(&answers)))
            return NULL;
        if (answers_best(&answers) < answers.count)
            g_strv_builder_add(ids, answers_item(&answers)->id);
    }
    return g_strv_builder_end(ids);
}

static Mates mates_of(const GPtrArray *results) {
    Mates mates = {0};
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        if (result->epoch > 0)
            continue;
        MateVerdict verdict = result_mate(result);
        mates.positions += result->item.mate != 0;
        mates.found += verdict >= MATE_FOUND;
        mates.best += verdict == MATE_BEST;
        if (verdict == MATE_FALSE)
            g_strv_builder_add(ids, result->item.id);
    }
    mates.false_claims = g_strv_builder_end(ids);
    return mates;
}

// Sorts the values.
static Typical typical_of(double *values, guint count) {
    Typical typical = {median_sorting(values, count)};
    for (guint i = 0; i < count; i++)
        typical.mean += values[i] / count;
    return typical;
}

// From the first round time by which anything is solved, to the first by which all is.
static void draw_curve(GArray *curve, const double *sorted_ms, guint count) {
    static const double growth[] = {2, 2.5, 2};
    SolvedWithin point = {1};
    for (guint step = 0; point.solved < count; point.ms *= growth[step++ % 3]) {
        while (point.solved < count && sorted_ms[point.solved] <= point.ms)
            point.solved++;
        if (point.solved > 0)
            g_array_append_val(curve, point);
    }
}

static void add_times(Tactics *tactics, const GPtrArray *results) {
    g_autofree double *ms = g_new(double, results->len), *depths = g_new(double, results->len),
                      *nodes = g_new(double, results->len);
    guint count = 0;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = result_at(results, i);
        if (!result_is_best(result))
            continue;
        if (!result->solved_at.time_us)
            return;
        ms[count] = (double)result->solved_at.time_us / 1000;
        depths[count] = result->solved_at.depth;
        nodes[count++] = (double)result->solved_at.nodes;
    }
    if (count == 0)
        return;
    tactics->ms = typical_of(ms, count);
    tactics->depth = typical_of(depths, count);
    tactics->nodes = typical_of(nodes, count);
    draw_curve(tactics->curve, ms, count);
}

Tactics tactics_of(const GPtrArray *results) {
    Tactics tactics = {failed_ids(results),
                       .curve = g_array_new(FALSE, FALSE, sizeof(SolvedWithin)),
                       .mates = mates_of(results)};
    if (tactics.failed)
        add_times(&tactics, results);
    return tactics;
}

void tactics_clear(Tactics *tactics) {
    g_strfreev(tactics->failed);
    g_array_unref(tactics->curve);
    g_strfreev(tactics->mates.false_claims);
}
