#include "rating/summary/epochs.h"

#include "rating/run/answers.h"
#include "stats/share.h"

// The chance that k of the answers, drawn without putting any back, hold a best move. This is the
// unbiased estimate of Chen et al. (2021).
static void add_passes(Share *passes, const Answers *answers) {
    double misses = answers->count - answers_best(answers), all_miss = 1;
    for (guint drawn = 0; drawn < answers->count; drawn++) {
        all_miss *= MAX(0, misses - drawn) / (answers->count - drawn);
        share_add(&passes[drawn], 1 - all_miss, 1);
    }
}

Epochs epochs_of(const RatingRun *run) {
    guint count = run->plan.epochs;
    g_autofree Share *passes = g_new0(Share, count);
    Share majority = {0};
    for (Answers answers = {0}; answers_next(run->results, &answers);) {
        add_passes(passes, &answers);
        share_add(&majority, answers_vote(&answers).points, answers_item(&answers)->max_points);
    }
    Epochs epochs = {count, g_new(double, count), 100 * share_value(&majority)};
    for (guint i = 0; i < count; i++)
        epochs.pass_percents[i] = 100 * share_value(&passes[i]);
    return epochs;
}
