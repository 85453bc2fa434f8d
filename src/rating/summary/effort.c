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

char *effort_overrun_warning(const RunEffort *effort, const PlayerInfo *player) {
    double asked = (double)player->settings.nodes;
    return asked > 0 && effort->median_nodes > NODE_OVERRUN * asked
               ? g_strdup_printf("The engine did not keep to %.0f nodes: it typically searched "
                                 "%.0f, and the score is for that many. Give a higher --nodes.",
                                 asked, effort->median_nodes)
               : NULL;
}
