#include "rating/pairs.h"

#include "stats/paired.h"

// Within one suite, items that agree in these are the same question.
static guint question_hash(gconstpointer item) {
    return position_hash(&((const SuiteItem *)item)->position);
}

static gboolean same_question(gconstpointer first, gconstpointer second) {
    const SuiteItem *a = first, *b = second;
    bool same = position_equal(&a->position, &b->position) && a->max_points == b->max_points &&
                a->table.count == b->table.count && (a->table.count || a->mate == b->mate);
    for (guint i = 0; same && i < a->table.count; i++)
        same = a->table.entries[i].move == b->table.entries[i].move &&
               a->table.entries[i].points == b->table.entries[i].points;
    return same;
}

// A question that both runs have twice makes two pairs.
GArray *pairs_find(const RatingRun *first_run, const RatingRun *second_run) {
    const GPtrArray *first = first_run->results, *second = second_run->results;
    // By question, the first of the second's results that is still free, counted from 1.
    g_autoptr(GHashTable) free_result = g_hash_table_new(question_hash, same_question);
    g_autofree guint *next_alike = g_new(guint, second->len);
    for (guint i = second->len; i-- > 0;) {
        gpointer item = (gpointer)&result_at(second, i)->item;
        next_alike[i] = GPOINTER_TO_UINT(g_hash_table_lookup(free_result, item));
        g_hash_table_insert(free_result, item, GUINT_TO_POINTER(i + 1));
    }
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < first->len; i++) {
        gpointer item = (gpointer)&result_at(first, i)->item;
        guint partner = GPOINTER_TO_UINT(g_hash_table_lookup(free_result, item));
        if (!partner)
            continue;
        g_hash_table_insert(free_result, item, GUINT_TO_POINTER(next_alike[partner - 1]));
        g_array_append_vals(pairs, &(Pair){result_at(first, i), result_at(second, partner - 1)}, 1);
    }
    return pairs;
}

static guint pairs_until_stop(const GPtrArray *first, const GPtrArray *second) {
    PairedSequence sequence = {0};
    for (guint i = 0; i < 2 * MIN(first->len, second->len); i++) {
        const Result *result = result_at(i % 2 ? second : first, i / 2);
        paired_sequence_add(&sequence, result->record.task, result->points,
                            result->item.max_points);
    }
    return (guint)sequence.gains.count;
}

// Frees the results that are in no pair. `side` is 0 for the first run and 1 for the second.
static void keep_paired(RatingRun *run, const GArray *pairs, int side) {
    run->expected = pairs->len;
    if (pairs->len == run->results->len)
        return;
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pairs->len; i++)
        g_hash_table_add(paired,
                         (gpointer)(side ? pair_at(pairs, i)->second : pair_at(pairs, i)->first));
    void **results = run->results->pdata;
    for (guint i = 0, count = 0; i < run->results->len; i++) {
        if (!g_hash_table_contains(paired, results[i]))
            continue;
        void *displaced = results[count];
        results[count++] = results[i];
        results[i] = displaced;
    }
    g_ptr_array_set_size(run->results, (int)pairs->len);
}

GArray *pairs_of(RatingRun *first, RatingRun *second) {
    GArray *pairs = pairs_find(first, second);
    guint most =
        first->plan.early_stop ? pairs_until_stop(first->results, second->results) : pairs->len;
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
