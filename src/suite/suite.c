#include "suite/suite.h"

const Entry *point_table_find(const PointTable *table, Move move) {
    for (guint i = 0; i < table->count; i++)
        if (table->entries[i].move == move)
            return &table->entries[i];
    return NULL;
}

void point_table_add(PointTable *table, Move move, int points) {
    if (point_table_find(table, move))
        return;
    table->entries = g_renew(Entry, table->entries, table->count + 1);
    table->entries[table->count++] = (Entry){move, points};
}

int point_table_points(const PointTable *table, Move move) {
    if (move == MOVE_NONE)
        return 0;
    const Entry *entry = point_table_find(table, move);
    return entry ? entry->points : table->unlisted_points;
}

int point_table_top(const PointTable *table) {
    int top = table->unlisted_points;
    for (guint i = 0; i < table->count; i++)
        top = MAX(top, table->entries[i].points);
    return top;
}

void suite_item_clear(SuiteItem *item) {
    g_free(item->id);
    g_free(item->table.entries);
    g_free(item->solution);
    g_free(item->tags);
    g_free(item->other_operations);
    *item = (SuiteItem){0};
}

void theme_free(Theme *theme) {
    if (!theme)
        return;
    g_free(theme->id);
    g_free(theme->title);
    g_free(theme);
}

void suite_free(Suite *suite) {
    if (!suite)
        return;
    for (guint i = 0; suite->items && i < suite->items->len; i++)
        suite_item_clear(suite_item(suite, i));
    g_clear_pointer(&suite->items, g_array_unref);
    g_clear_pointer(&suite->themes, g_ptr_array_unref);
    g_free(suite->name);
    g_free(suite->published_as);
    g_free(suite->digest);
    g_free(suite);
}
