#include "compare/leaderboard/ranks.h"

#include "rating/run/answers.h"
#include "stats/paired.h"

#include <math.h>

typedef struct {
    guint position; // its hash
    float points, max_points;
} Mark;

static int by_position(gconstpointer first, gconstpointer second) {
    guint a = ((const Mark *)first)->position, b = ((const Mark *)second)->position;
    return (a > b) - (a < b);
}

GArray *marks_of(const GPtrArray *results) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    for (Answers answers = {0}; answers_next(results, &answers);) {
        const SuiteItem *item = answers_item(&answers);
        Mark mark = {position_hash(&item->position),
                     (float)(answers_points(&answers) / answers.count), (float)item->max_points};
        g_array_append_val(marks, mark);
    }
    g_array_sort(marks, by_position);
    return marks;
}

bool marks_share_positions(const GArray *first, const GArray *second) {
    bool same = first->len == second->len;
    for (guint i = 0; same && i < first->len; i++)
        same = !by_position(&g_array_index(first, Mark, i), &g_array_index(second, Mark, i));
    return same;
}

// For independent estimates, whose intervals reach `reach` standard errors.
static bool exceeds(Interval high, Interval low, double reach, double alpha) {
    return reach * (high.value - low.value) >
           two_sided_z(alpha) * hypot(high.value - high.low, low.high - low.value);
}

// On the same positions, this is the test of `compare`.
static bool scores_more(const RankedRun *upper, const RankedRun *lower, double alpha) {
    const Score *score = &upper->summary->score;
    if (!marks_share_positions(upper->marks, lower->marks))
        return exceeds(score_level(score), score_level(&lower->summary->score), Z_95, alpha);
    const Mark *high = (const Mark *)upper->marks->data, *low = (const Mark *)lower->marks->data;
    Share gains = {0};
    for (guint i = 0; i < upper->marks->len; i++)
        share_add(&gains, high[i].points - low[i].points, high[i].max_points);
    return paired_verdict(&gains, (PairedTest){alpha, .by_loss = score->has_values}) ==
           PAIRED_BETTER;
}

static int by_falling_score(gconstpointer first, gconstpointer second) {
    double a = score_level(&((const RankedRun *)first)->summary->score).value,
           b = score_level(&((const RankedRun *)second)->summary->score).value;
    return (a < b) - (a > b);
}

static int by_falling_elo(gconstpointer first, gconstpointer second) {
    double a = ((const RankedRun *)first)->summary->estimates.all.elo.value,
           b = ((const RankedRun *)second)->summary->estimates.all.elo.value;
    return a != b ? (a < b) - (a > b) : by_falling_score(first, second);
}

// All must have one, on one scale. A loss is finer than the Elo that comes from it.
bool ranks_follow_elo(const GArray *runs) {
    const RankedRun *run = (const RankedRun *)runs->data;
    for (guint i = 0; i < runs->len; i++)
        if (!summary_has_elo(run[i].summary) || run[i].summary->score.has_values ||
            summary_is_ccrl(run[i].summary) != summary_is_ccrl(run[0].summary))
            return false;
    return true;
}

// The best and worst of many equal players differ by chance, so all their pairs share the risk.
static bool breaks_tie(const RankedRun *first, const RankedRun *last, bool by_elo) {
    double others = (double)(last - first), alpha = PAIRED_ALPHA / (others * (others + 1) / 2);
    for (const RankedRun *run = first; run < last; run++)
        if (scores_more(run, last, alpha) ||
            (by_elo && exceeds(run->summary->estimates.all.elo, last->summary->estimates.all.elo,
                               two_sided_z(summary_is_ccrl(run->summary) ? 0.1 : 0.05), alpha)))
            return true;
    return false;
}

void ranks_assign(GArray *runs) {
    bool by_elo = ranks_follow_elo(runs);
    g_array_sort(runs, by_elo ? by_falling_elo : by_falling_score);
    RankedRun *run = (RankedRun *)runs->data;
    for (guint i = 0, first = 0; i < runs->len; i++) {
        if (i > 0 && breaks_tie(&run[first], &run[i], by_elo))
            first = i;
        run[i].rank = first + 1;
    }
}
