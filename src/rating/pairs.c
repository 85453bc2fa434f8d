#include "rating/pairs.h"

#include "stats/paired.h"

guint question_hash(gconstpointer item) {
    return position_hash(&((const SuiteItem *)item)->position);
}

gboolean question_equal(gconstpointer first, gconstpointer second) {
    const SuiteItem *a = first, *b = second;
    bool same = position_equal(&a->position, &b->position) && a->max_points == b->max_points &&
                a->table.count == b->table.count && (a->table.count || a->mate == b->mate);
    for (guint i = 0; same && i < a->table.count; i++)
        same = a->table.entries[i].move == b->table.entries[i].move &&
               a->table.entries[i].points == b->table.entries[i].points;
    return same;
}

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
    for (Answers answers = {0}; answers_next(second->results, &answers);)
        g_array_append_val(positions, answers);
    const Answers *partners = (const Answers *)positions->data;
    // By question, the first of the second's positions that is still free, counted from 1.
    g_autoptr(GHashTable) first_free = g_hash_table_new(question_hash, question_equal);
    g_autofree guint *next_alike = g_new(guint, positions->len);
    for (guint i = positions->len; i-- > 0;) {
        gpointer item = (gpointer)answers_item(&partners[i]);
        next_alike[i] = GPOINTER_TO_UINT(g_hash_table_lookup(first_free, item));
        g_hash_table_insert(first_free, item, GUINT_TO_POINTER(i + 1));
    }
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (Answers answers = {0}; answers_next(first->results, &answers);) {
        gpointer item = (gpointer)answers_item(&answers);
        guint partner = GPOINTER_TO_UINT(g_hash_table_lookup(first_free, item));
        if (!partner)
            continue;
        g_hash_table_insert(first_free, item, GUINT_TO_POINTER(next_alike[partner - 1]));
        Pair pair = pair_of(&answers, &partners[partner - 1]);
        g_array_append_val(pairs, pair);
    }
    return pairs;
}

static guint pairs_until_stop(const RatingRun *first, const RatingRun *second) {
    PairedSequence sequence = {.epochs = first->plan.epochs};
    for (guint i = 0; i < 2 * MIN(first->results->len, second->results->len); i++) {
        const Result *result = result_at((i % 2 ? second : first)->results, i / 2);
        paired_sequence_add(&sequence, result->record.task, result->points,
                            result->item.max_points);
    }
    return (guint)sequence.gains.count;
}

// Frees the results of positions that are in no pair. `side` is as for pair_points.
static void keep_paired(RatingRun *run, const GArray *pairs, int side) {
    run->expected = pairs->len * run->plan.epochs;
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pairs->len; i++) {
        const Result *result = side ? pair_at(pairs, i)->second : pair_at(pairs, i)->first;
        g_hash_table_add(paired, GUINT_TO_POINTER(result->place));
    }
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
