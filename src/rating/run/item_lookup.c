#include "rating/run/item_lookup.h"

// The free items of a question form a chain of indexes. They count from 1, and 0 ends a chain.
struct ItemLookup {
    GPtrArray *items;
    GHashTable *first; // by question
    guint *next;       // by index
};

static guint question_hash(gconstpointer item) {
    return position_hash(&((const SuiteItem *)item)->position);
}

static gboolean question_equal(gconstpointer first, gconstpointer second) {
    const SuiteItem *a = first, *b = second;
    bool same = position_equal(&a->position, &b->position) && a->max_points == b->max_points &&
                a->table.count == b->table.count && (a->table.count || a->mate == b->mate);
    for (guint i = 0; same && i < a->table.count; i++)
        same = a->table.entries[i].move == b->table.entries[i].move &&
               a->table.entries[i].points == b->table.entries[i].points;
    return same;
}

ItemLookup *item_lookup_new(GPtrArray *items) {
    ItemLookup lookup = {items, g_hash_table_new(question_hash, question_equal),
                         g_new0(guint, items->len + 1)};
    for (guint index = items->len; index > 0; index--) {
        gpointer item = items->pdata[index - 1];
        lookup.next[index] = GPOINTER_TO_UINT(g_hash_table_lookup(lookup.first, item));
        g_hash_table_insert(lookup.first, item, GUINT_TO_POINTER(index));
    }
    return g_memdup2(&lookup, sizeof lookup);
}

void item_lookup_free(ItemLookup *lookup) {
    g_ptr_array_unref(lookup->items);
    g_hash_table_unref(lookup->first);
    g_free(lookup->next);
    g_free(lookup);
}

int item_lookup_take(ItemLookup *lookup, const SuiteItem *item, const char *id) {
    guint first = GPOINTER_TO_UINT(g_hash_table_lookup(lookup->first, item));
    if (!first)
        return -1;
    guint *link = &first;
    while (id && *link && !g_str_equal(((SuiteItem *)lookup->items->pdata[*link - 1])->id, id))
        link = &lookup->next[*link];
    link = *link ? link : &first;
    guint taken = *link;
    *link = lookup->next[taken];
    g_hash_table_insert(lookup->first, lookup->items->pdata[taken - 1], GUINT_TO_POINTER(first));
    return (int)taken - 1;
}
