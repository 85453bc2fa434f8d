#include "rating/summary/effort.h"

#include "stats/numeric.h"

// Many engines look at their limit only every few thousand nodes.
#define NODE_OVERRUN 1.5

RunEffort effort_of(const RatingRun *run) {
    guint count = run->results->len;
    RunEffort effort = {.versions = g_ptr_array_new()};
    guint legal_at_first = 0;
    g_autofree double *times = g_new0(double, count), *nodes = g_new0(double, count);
    for (guint i = 0; i < count; i++) {
        const Result *result = result_at(run->results, i);
        const Effort *own = &result->answer->effort;
        times[i] = (double)result->answer->time_us / 1000;
        nodes[i] = (double)result->answer->nodes;
        effort.mean_ms += times[i] / count;
        effort.by_clock += result->answer->by_clock;
        effort_add(&effort.total, own);
        if (own->version && !g_ptr_array_find(effort.versions, own->version, NULL))
            g_ptr_array_add(effort.versions, (gpointer)own->version);
        effort.forced += own->forced;
        share_add(&effort.after_retries, result_points_after_retries(result),
                  result->item.max_points);
        legal_at_first += result->answer->move != MOVE_NONE;
    }
    const Effort *total = &effort.total;
    effort.median_ms = median_sorting(times, count);
    effort.median_nodes = median_sorting(nodes, count);
    effort.first_try_legal_percent = 100.0 * legal_at_first / count;
    effort.illegal_percent = 100.0 * (double)total->illegal_tries / (double)MAX(1, total->attempts);
    effort.cost = player_cost(&run->player, total);
    effort.cost_per_1000 = 1000 * effort.cost / count;
    return effort;
}

char *effort_limit_warning(const RunEffort *effort, const RatingRun *run) {
    const PlayerSettings *settings = &run->player.settings;
    double nodes = (double)settings->nodes, asked = (double)settings->movetime,
           used = effort->median_ms;
    if (nodes > 0 && effort->median_nodes > NODE_OVERRUN * nodes)
        return g_strdup_printf("The engine did not keep to %.0f nodes: it typically searched "
                               "%.0f, and the score is for that many. Give a higher --nodes.",
                               nodes, effort->median_nodes);
    bool ends_sooner = settings->nodes || settings->depth || settings->stop_when_solved;
    bool is_off = used > 1.5 * asked + 10 || (used < 0.5 * asked && !ends_sooner);
    return player_is_engine(&run->player) && !run->plan.is_ccrl && asked > 0 && is_off
               ? g_strdup_printf(
                     "The engine did not keep to %.0f ms: it typically took %.0f ms, "
                     "and the score is for that time.%s",
                     asked, used,
                     used < asked ? " An option such as Move Overhead may hold time back." : "")
               : NULL;
}
