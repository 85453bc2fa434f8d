#include "report/comparison.h"

#include "base/text.h"

// Within one suite, items that agree in these are the same question.
static guint question_hash(gconstpointer item) {
    return position_hash(&((const SuiteItem *)item)->position);
}

static gboolean same_question(gconstpointer first, gconstpointer second) {
    const SuiteItem *a = first, *b = second;
    bool same = position_equal(&a->position, &b->position) && a->max_points == b->max_points &&
                a->table.count == b->table.count;
    for (guint i = 0; same && i < a->table.count; i++)
        same = a->table.entries[i].move == b->table.entries[i].move &&
               a->table.entries[i].points == b->table.entries[i].points;
    return same;
}

// A question that both runs have twice makes two pairs.
static GArray *find_pairs(Summary *const *sides) {
    g_autoptr(GHashTable) answers =
        g_hash_table_new_full(question_hash, same_question, NULL, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < sides[1]->results->len; i++) {
        Result *result = &g_array_index(sides[1]->results, Result, i);
        if (!g_hash_table_contains(answers, &result->item))
            g_hash_table_insert(answers, &result->item, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(answers, &result->item), result);
    }
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < sides[0]->results->len; i++) {
        const Result *result = summary_result(sides[0], i);
        GQueue *partners = g_hash_table_lookup(answers, &result->item);
        if (partners && partners->length > 0)
            g_array_append_vals(pairs, &(Pair){result, g_queue_pop_head(partners)}, 1);
    }
    return pairs;
}

// How many pairs the sequential test took: answers that were under way at its verdict count
// nowhere.
static guint pairs_until_stop(Summary *const *sides) {
    g_autoptr(PairedSequence) sequence = paired_sequence_new(true);
    for (int side = 0; side < 2; side++)
        for (guint i = 0; i < sides[side]->results->len; i++) {
            const Result *result = summary_result(sides[side], i);
            paired_sequence_add(sequence, result->task, result->points, result->item.max_points);
        }
    return (guint)sequence->gains.count;
}

static void keep_only(Summary *summary, GHashTable *kept) {
    Result *results = (Result *)summary->results->data;
    guint count = 0;
    for (guint i = 0; i < summary->results->len; i++) {
        if (!g_hash_table_contains(kept, &results[i]))
            continue;
        Result displaced = results[count];
        results[count++] = results[i];
        results[i] = displaced;
    }
    g_array_set_size(summary->results, count);
    summary->expected = count;
    summary_finish(summary);
}

static bool drop_unpaired(Comparison *comparison) {
    g_autoptr(GArray) pairs = find_pairs(comparison->sides);
    guint most = comparison->test.sequential ? pairs_until_stop(comparison->sides) : pairs->len;
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < MIN(most, pairs->len); i++) {
        g_hash_table_add(kept, (gpointer)g_array_index(pairs, Pair, i).first);
        g_hash_table_add(kept, (gpointer)g_array_index(pairs, Pair, i).second);
    }
    if (g_hash_table_size(kept) == 0)
        return false;
    keep_only(comparison->sides[0], kept);
    keep_only(comparison->sides[1], kept);
    return true;
}

static bool stops_early(const Summary *summary) {
    return field_flag(json_object_get(summary->header, "plan"), "early_stop");
}

Comparison *comparison_new(Summary *first, Summary *second, bool one_run, GError **error) {
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison = (Comparison){.sides = {first, second},
                               .test = {PAIRED_ALPHA, one_run && stops_early(first)},
                               .planned = one_run ? first->expected : 0};
    if (!g_str_equal(first->suite->digest, second->suite->digest))
        return refuse_null(error, ERROR_INPUT,
                           "the runs are of different suites (%s and %s); add -f SUITE to score "
                           "both by one suite's tables",
                           first->suite->name, second->suite->name);
    comparison->lacks_answers =
        !one_run && (!summary_is_complete(first) || !summary_is_complete(second));
    guint answers = first->results->len + second->results->len;
    if (!drop_unpaired(comparison))
        return refuse_null(error, ERROR_INPUT, "no position has an answer from both players; %s",
                           one_run ? "go on with --resume"
                                   : "rate both with the same --limit, --filter, --seed and "
                                     "--maxpoint");
    comparison->pairs = find_pairs(comparison->sides);
    comparison->unpaired = one_run ? 0 : answers - 2 * comparison->pairs->len;
    for (guint i = 0; i < comparison->pairs->len; i++) {
        const Pair *pair = &g_array_index(comparison->pairs, Pair, i);
        share_add(&comparison->gains, pair->second->points - pair->first->points,
                  pair->first->item.max_points);
    }
    return g_steal_pointer(&comparison);
}

void comparison_free(Comparison *comparison) {
    if (!comparison)
        return;
    summary_free(comparison->sides[0]);
    summary_free(comparison->sides[1]);
    g_clear_pointer(&comparison->pairs, g_array_unref);
    g_free(comparison);
}

static double gain_of(const Pair *pair) {
    return (double)(pair->second->points - pair->first->points) / pair->first->item.max_points;
}

static int by_size(gconstpointer first, gconstpointer second) {
    double a = ABS(gain_of(first)), b = ABS(gain_of(second));
    return (a < b) - (a > b);
}

GArray *comparison_changes(const Comparison *comparison, int sign) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (guint i = 0; i < comparison->pairs->len; i++)
        if (sign * gain_of(&g_array_index(comparison->pairs, Pair, i)) > 0)
            g_array_append_vals(changes, &g_array_index(comparison->pairs, Pair, i), 1);
    g_array_sort(changes, by_size);
    return changes;
}

// The players are meant to differ in their program or model, and in nothing else.
static json_t *conditions_of(const Summary *summary) {
    json_t *conditions = json_object();
    json_object_update(conditions, json_object_get(summary->player, "settings"));
    json_object_del(conditions, "engine");
    if (field_has(conditions, "movetime")) // workers share the processor
        field_set_int(conditions, "jobs", field_int(summary->header, "jobs", 1));
    return conditions;
}

json_t *comparison_warnings(const Comparison *comparison) {
    json_t *warnings = json_array(), *value;
    g_autoptr(json_t) first = conditions_of(comparison->sides[0]);
    g_autoptr(json_t) second = conditions_of(comparison->sides[1]);
    g_autoptr(json_t) either = json_copy(first);
    json_object_update(either, second);
    const char *key;
    json_object_foreach(either, key, value) {
        if (json_equal(json_object_get(first, key), json_object_get(second, key)))
            continue;
        g_autofree char *name = text_line(key), *was = value_excerpt(json_object_get(first, key));
        g_autofree char *is = value_excerpt(json_object_get(second, key));
        json_array_append_new(warnings,
                              json_sprintf("The settings differ: --%s is %s for the first player "
                                           "and %s for the second.",
                                           name, was, is));
    }
    if (share_is_near_ceiling(&comparison->sides[0]->all.score) &&
        share_is_near_ceiling(&comparison->sides[1]->all.score))
        json_array_append_new(
            warnings, json_string("The suite is too easy to tell these players apart well; "
                                  "use a lower limit or a harder suite, such as -f sts-v5."));
    if (comparison->lacks_answers)
        json_array_append_new(warnings,
                              json_string("A run is incomplete; finish it with --resume."));
    if (comparison->unpaired)
        json_array_append_new(warnings,
                              json_sprintf("Left out, because only one run has them: %u positions.",
                                           comparison->unpaired));
    return warnings;
}
