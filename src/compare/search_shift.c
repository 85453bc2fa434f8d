#include "compare/search_shift.h"

#include "rating/concepts/weights.h"

// A mate, or one score that is far off, must not be most of a mean.
enum { MOST_SCORE_CHANGE = 200 };
// Quiescence search and pruning change a few probes too.
#define CHANGED_EVALUATION_SHARE 0.08
// Without probes, a change of evaluation is one that moves the depth and the nodes by less.
#define CHANGED_DEPTH 0.15
#define CHANGED_NODES_PERCENT 5
// In percentage points. See "The games of compare" in docs/methods.md.
#define DOUBTED_POINTS 3.0

typedef struct {
    guint positions;
    Share depth, score;
    Share nodes, time; // logarithms of ratios, so that one search that was held up counts little
} Sums;

static void add_ratio(Share *sum, gint64 first, gint64 second) {
    if (first > 0 && second > 0)
        share_add(sum, log((double)second / (double)first), 1);
}

static void add_pair(Sums *sums, const Answer *first, const Answer *second) {
    sums->positions++;
    if (first->depth && second->depth)
        share_add(&sums->depth, CLAMP(second->depth - first->depth, -10, 10), 1);
    if (first->has_score && second->has_score)
        share_add(&sums->score,
                  CLAMP(second->score - first->score, -MOST_SCORE_CHANGE, MOST_SCORE_CHANGE), 1);
    add_ratio(&sums->nodes, first->nodes, second->nodes);
    add_ratio(&sums->time, first->time_us, second->time_us);
}

static SearchChange change_of(const Sums *sums) {
    double nodes = exp(share_value(&sums->nodes)), time = exp(share_value(&sums->time));
    return (SearchChange){sums->positions,   share_value(&sums->depth), share_value(&sums->score),
                          100 * (nodes - 1), 100 * (time - 1),          100 * (nodes / time - 1)};
}

static ShiftKind kind_of(const SearchShift *shift) {
    const SearchChange *all = &shift->of[SHIFT_ALL];
    if (!isnan(shift->evaluated_otherwise))
        return shift->evaluated_otherwise >= CHANGED_EVALUATION_SHARE ? CHANGE_OF_EVALUATION
                                                                      : CHANGE_OF_SEARCH;
    return isnan(all->depth) ? CHANGE_UNKNOWN
           : fabs(all->depth) >= CHANGED_DEPTH || fabs(all->nodes_percent) >= CHANGED_NODES_PERCENT
               ? CHANGE_OF_SEARCH
               : CHANGE_OF_EVALUATION;
}

SearchShift search_shift_of(const RatingRun *first, const RatingRun *second, const GArray *pairs) {
    SearchShift shift = {
        .evaluated_otherwise = weights_changed_share(first->probes, second->probes),
        .is_of_engines = player_is_engine(&first->player) && player_is_engine(&second->player)};
    Sums sums[SHIFT_GROUPS] = {0};
    for (guint i = 0; shift.is_of_engines && i < pairs->len; i++) {
        const Pair *pair = pair_at(pairs, i);
        const Position *position = &pair->first->item.position;
        guint groups[] = {SHIFT_ALL, SHIFT_SIDE + position->turn, SHIFT_PHASE + phase_of(position)};
        for (size_t j = 0;
             pair->first->answer->move && pair->second->answer->move && j < G_N_ELEMENTS(groups);
             j++)
            add_pair(&sums[groups[j]], pair->first->answer, pair->second->answer);
    }
    for (guint i = 0; i < SHIFT_GROUPS; i++)
        shift.of[i] = change_of(&sums[i]);
    shift.kind = kind_of(&shift);
    return shift;
}

const char *search_group_name(guint group) {
    static const char *const names[SHIFT_PHASE] = {"all", "white", "black"};
    return group < SHIFT_PHASE ? names[group] : phase_name(group - SHIFT_PHASE);
}

PairedVerdict search_shift_trusted_verdict(const SearchShift *shift, const Difference *points) {
    double sure = points->verdict == PAIRED_BETTER ? points->percent.low : -points->percent.high;
    return shift->is_of_engines && sure < DOUBTED_POINTS ? PAIRED_INCONCLUSIVE : points->verdict;
}
