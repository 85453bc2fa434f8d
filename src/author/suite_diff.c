#include "author/suite_diff.h"

#include "base/pattern.h"
#include "suite/load.h"

// A file lends its name to positions that have no id or theme, and two versions have two names.
static bool is_file_stem(const Suite *suite, const char *text, size_t length) {
    const char *dot = strrchr(suite->name, '.');
    size_t stem = dot && dot > suite->name ? (size_t)(dot - suite->name) : strlen(suite->name);
    return length == stem && strncmp(suite->name, text, length) == 0;
}

static bool has_own_id(const Suite *suite, const SuiteItem *item) {
    g_autofree char *number = g_strdup_printf(".%u", item->number);
    return !g_str_has_suffix(item->id, number) ||
           !is_file_stem(suite, item->id, strlen(item->id) - strlen(number));
}

// Whether ids make themes also depends on the other lines, so one id always means one theme here.
static bool is_refiled(const SuiteDiff *diff, const SuiteChange *change) {
    const char *was = suite_theme(diff->old, change->was)->id,
               *is = suite_theme(diff->new, change->is)->id;
    return !g_str_equal(was, is) &&
           !(is_file_stem(diff->old, was, strlen(was)) &&
             is_file_stem(diff->new, is, strlen(is))) &&
           (change->was->tags || !g_str_equal(change->was->id, change->is->id));
}

static bool is_renamed(const SuiteDiff *diff, const SuiteChange *change) {
    return !g_str_equal(change->was->id, change->is->id) &&
           (has_own_id(diff->old, change->was) || has_own_id(diff->new, change->is));
}

static bool points_differ(const PointTable *was, const PointTable *is) {
    return point_table_difference(was, is) || was->unlisted_points != is->unlisted_points;
}

static void sort_change(SuiteDiff *diff, const SuiteChange *change) {
    bool has[CHANGE_KIND_COUNT] = {[CHANGE_ADDED] = !change->was, [CHANGE_DROPPED] = !change->is};
    if (change->was && change->is) {
        has[CHANGE_REFILED] = is_refiled(diff, change);
        has[CHANGE_RENAMED] = !has[CHANGE_REFILED] && is_renamed(diff, change);
        has[CHANGE_BEST_MOVE] = !suite_items_share_best(change->was, change->is);
        has[CHANGE_POINTS] =
            !has[CHANGE_BEST_MOVE] && points_differ(&change->was->table, &change->is->table);
    }
    bool is_changed = false;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        is_changed |= has[kind];
        g_array_append_vals(diff->changes[kind], change, has[kind]);
    }
    diff->unchanged += !is_changed;
}

// Takes the first of the candidates that fits out of their queue.
static const SuiteItem *take_old_item(GQueue *candidates, const SuiteItem *item, bool same_id) {
    for (GList *link = candidates ? candidates->head : NULL; link; link = link->next) {
        const SuiteItem *candidate = link->data;
        if (same_id && !g_str_equal(candidate->id, item->id))
            continue;
        g_queue_delete_link(candidates, link);
        return candidate;
    }
    return NULL;
}

// For each new item, the old one of its position or NULL. Matching ids go first, because a suite
// may have a position twice.
static const SuiteItem **find_old_items(const Suite *old, const Suite *new) {
    g_autoptr(GHashTable) unpaired =
        g_hash_table_new_full(position_hash, position_equal, NULL, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < old->items->len; i++) {
        SuiteItem *item = suite_item(old, i);
        if (!g_hash_table_contains(unpaired, &item->position))
            g_hash_table_insert(unpaired, &item->position, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(unpaired, &item->position), item);
    }
    const SuiteItem **old_items = g_new0(const SuiteItem *, new->items->len);
    for (int same_id = 1; same_id >= 0; same_id--) {
        for (guint i = 0; i < new->items->len; i++) {
            const SuiteItem *item = suite_item(new, i);
            if (!old_items[i])
                old_items[i] =
                    take_old_item(g_hash_table_lookup(unpaired, &item->position), item, same_id);
        }
    }
    return old_items;
}

// Gives the number of positions that pass the filter.
static guint find_changes(SuiteDiff *diff, Pattern *filter) {
    g_autofree const SuiteItem **old_items = find_old_items(diff->old, diff->new);
    g_autofree bool *is_kept = g_new0(bool, diff->old->items->len);
    guint count = 0;
    for (guint i = 0; i < diff->new->items->len; i++) {
        SuiteChange change = {old_items[i], suite_item(diff->new, i)};
        if (change.was)
            is_kept[change.was - suite_item(diff->old, 0)] = true;
        if (pattern_occurs(filter, change.is->id) ||
            (change.was && pattern_occurs(filter, change.was->id))) {
            sort_change(diff, &change);
            count++;
        }
    }
    for (guint i = 0; i < diff->old->items->len; i++) {
        if (!is_kept[i] && pattern_occurs(filter, suite_item(diff->old, i)->id)) {
            sort_change(diff, &(SuiteChange){suite_item(diff->old, i)});
            count++;
        }
    }
    return count;
}

SuiteDiff *suite_diff_load(const char *old_source, const char *new_source,
                           const SuiteRequest *request, GError **error) {
    g_autoptr(SuiteDiff) diff = g_new0(SuiteDiff, 1);
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        diff->changes[kind] = g_array_new(FALSE, FALSE, sizeof(SuiteChange));
    g_autoptr(Pattern) filter = pattern_of_filter(request->filter, error);
    SuiteRequest whole = {.skip_bad = request->skip_bad, .allow_unsolved = true};
    diff->old = filter ? suite_load((const char *[]){old_source, NULL}, &whole, error) : NULL;
    diff->new = diff->old ? suite_load((const char *[]){new_source, NULL}, &whole, error) : NULL;
    if (!diff->new)
        return NULL;
    if (find_changes(diff, filter) == 0)
        return refuse_null(error, ERROR_INPUT, "no id in either suite matches --filter '%s'",
                           request->filter);
    return g_steal_pointer(&diff);
}

void suite_diff_free(SuiteDiff *diff) {
    suite_free(diff->old);
    suite_free(diff->new);
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        g_array_unref(diff->changes[kind]);
    g_free(diff);
}
