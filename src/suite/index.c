#include "suite/index.h"

struct SuiteIndex {
    GHashTable *by_position; // Position to SuiteItem
    GHashTable *repeats;     // the later SuiteItems of a position, by position and id
};

static guint item_hash(gconstpointer key) {
    const SuiteItem *item = key;
    return position_hash(&item->position) ^ g_str_hash(item->id);
}

static gboolean item_equal(gconstpointer first, gconstpointer second) {
    const SuiteItem *a = first, *b = second;
    return position_equal(&a->position, &b->position) && g_str_equal(a->id, b->id);
}

SuiteIndex *suite_index_new(const Suite *suite) {
    SuiteIndex *index = g_new(SuiteIndex, 1);
    index->by_position = g_hash_table_new(position_hash, position_equal);
    index->repeats = g_hash_table_new(item_hash, item_equal);
    for (guint i = 0; i < suite->items->len; i++) {
        SuiteItem *item = suite_item(suite, i);
        if (g_hash_table_contains(index->by_position, &item->position))
            g_hash_table_add(index->repeats, item);
        else
            g_hash_table_insert(index->by_position, &item->position, item);
    }
    return index;
}

void suite_index_free(SuiteIndex *index) {
    if (!index)
        return;
    g_hash_table_unref(index->by_position);
    g_hash_table_unref(index->repeats);
    g_free(index);
}

const SuiteItem *suite_index_find(const SuiteIndex *index, const SuiteItem *wanted) {
    const SuiteItem *repeat = g_hash_table_lookup(index->repeats, wanted);
    return repeat ? repeat : g_hash_table_lookup(index->by_position, &wanted->position);
}

GHashTable *position_set_new(void) {
    return g_hash_table_new_full(position_hash, position_equal, g_free, NULL);
}

bool position_set_add(GHashTable *set, const Position *position) {
    return g_hash_table_add(set, g_memdup2(position, sizeof *position));
}
