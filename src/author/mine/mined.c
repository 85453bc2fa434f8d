#include "author/mine/mine.h"

#include "suite/points.h"
#include "suite/themes/names.h"

Mined *mined_new(const MineSettings *settings) {
    Mined *mined = g_new(Mined, 1);
    *mined = (Mined){settings, g_array_new(FALSE, FALSE, sizeof(SuiteItem)), g_ptr_array_new(),
                     candidates_new(), g_array_new(FALSE, FALSE, sizeof(Dropped))};
    g_array_set_clear_func(mined->items, (GDestroyNotify)suite_item_clear);
    return mined;
}

void mined_free(Mined *mined) {
    g_array_unref(mined->items);
    g_ptr_array_unref(mined->analyses);
    candidates_free(mined->candidates);
    g_array_unref(mined->dropped);
    job_result_free(mined->stopped);
    g_free(mined);
}

void mined_drop(Mined *mined, const SuiteItem *item, DropReason reason) {
    g_array_append_vals(mined->dropped, &(Dropped){item, reason}, 1);
    mined->drops[reason]++;
}

// An id of the refilled suite never comes to mean another position.
static char *next_id(const char *name, GHashTable *old_ids, int theme, guint *number) {
    for (;;) {
        char *id = g_strdup_printf("%s(v%d.1) %s.%03u", name, theme, theme_title(theme), ++*number);
        if (!g_hash_table_contains(old_ids, id))
            return id;
        g_free(id);
    }
}

void mined_add_items(Mined *mined) {
    const MineSettings *settings = mined->settings;
    g_autoptr(GHashTable) old_ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; settings->refilled && i < settings->refilled->items->len; i++)
        g_hash_table_add(old_ids, suite_item(settings->refilled, i)->id);
    int max_points = points_scale_of(settings->refilled);
    for (int theme = 1; theme <= settings->preset->themes; theme++) {
        const GPtrArray *kept = mined->candidates->themes[theme].kept;
        for (guint i = 0, number = 0; i < kept->len; i++) {
            const Candidate *candidate = kept->pdata[i];
            const Answer *analysis = candidate->analysis;
            const SuiteItem *old = candidate->old;
            SuiteItem item = {
                .id = old ? g_strdup(old->id) : next_id(settings->name, old_ids, theme, &number),
                .other_operations = old ? g_strdup(old->other_operations) : NULL,
                .position = candidate->position,
                .table = points_from_lines(answer_line(analysis, 0), trusted_line_count(analysis),
                                           max_points, ROUNDING_NEAREST)};
            g_array_append_val(mined->items, item);
            g_ptr_array_add(mined->analyses, candidate->analysis);
        }
    }
}
