#include "rating/concepts/pairs.h"

#include "rating/run/item_lookup.h"
#include "stats/paired.h"

static Pair pair_of(const Answers *first, const Answers *second) {
    Pair pair = {answers_vote(first).winner, answers_vote(second).winner, .is_identical = true};
    pair.first_surplus = answers_points(first) / first->count - pair.first->points;
    pair.second_surplus = answers_points(second) / second->count - pair.second->points;
    for (guint i = 0; i < MAX(first->count, second->count); i++)
        pair.is_identical &=
            results_agree(first->results[i % first->count], second->results[i % second->count]);
    return pair;
}

// A question that both runs have twice makes two pairs.
GArray *pairs_find(const RatingRun *first, const RatingRun *second) {
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(Answers));
    GPtrArray *items = g_ptr_array_new();
    for (Answers answers = {0}; answers_next(second->results, &answers);) {
        g_array_append_val(positions, answers);
        g_ptr_array_add(items, (gpointer)answers_item(&answers));
    }
    g_autoptr(ItemLookup) lookup = item_lookup_new(items);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (Answers answers = {0}; answers_next(first->results, &answers);) {
        int partner = item_lookup_take(lookup, answers_item(&answers), NULL);
        if (partner < 0)
            continue;
        Pair pair = pair_of(&answers, &g_array_index(positions, Answers, partner));
        g_array_append_val(pairs, pair);
    }
    return pairs;
}

static guint pairs_until_stop(const RatingRun *first, const RatingRun *second) {
    PairedSequence sequence = {.epochs = first->plan.epochs, first->plan.suite->has_values};
    for (guint i = 0; i < 2 * MIN(first->results->len, second->results->len); i++) {
        const Result *result = result_at((i % 2 ? second : first)->results, i / 2);
        paired_sequence_add(&sequence, result->record.task, result->points,
                            result->item.max_points);
    }
    return (guint)sequence.gains.count;
}

// Frees the results of positions that are in no pair. `side` is as for pair_result.
static void keep_paired(RatingRun *run, const GArray *pairs, int side) {
    run->expected = pairs->len * run->plan.epochs;
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pairs->len; i++)
        g_hash_table_add(paired, GUINT_TO_POINTER(pair_result(pair_at(pairs, i), side)->place));
    void **results = run->results->pdata;
    guint count = 0;
    for (guint i = 0; i < run->results->len; i++) {
        if (!g_hash_table_contains(paired, GUINT_TO_POINTER(result_at(run->results, i)->place)))
            continue;
        void *displaced = results[count];
        results[count++] = results[i];
        results[i] = displaced;
    }
    g_ptr_array_set_size(run->results, (int)count);
}

GArray *pairs_of(RatingRun *first, RatingRun *second) {
    GArray *pairs = pairs_find(first, second);
    guint most = first->plan.early_stop ? pairs_until_stop(first, second) : pairs->len;
    g_array_set_size(pairs, MIN(most, pairs->len));
    keep_paired(first, pairs, 0);
    keep_paired(second, pairs, 1);
    return pairs;
}

Share pairs_gains(const GArray *pairs) {
    Share gains = {0};
    for (guint i = 0; i < pairs->len; i++)
        share_add(&gains, pair_gain(pair_at(pairs, i)), pair_at(pairs, i)->first->item.max_points);
    return gains;
}
