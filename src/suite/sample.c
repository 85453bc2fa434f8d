#include "suite/sample.h"

// Beyond twice the limit, so that a small limit does not prune after every few items.
enum { SLACK = 1024 };

typedef struct {
    guint64 theme_key, key;
    guint theme;
    guint index; // into Sample.items
    guint round; // its rank within the theme
} Contender;

#define COMPARE(a, b, member) (((a)->member > (b)->member) - ((a)->member < (b)->member))

static int by_index(const void *first, const void *second) {
    const Contender *a = first, *b = second;
    return COMPARE(a, b, index);
}

static int by_theme_and_key(const void *first, const void *second) {
    const Contender *a = first, *b = second;
    return a->theme != b->theme ? COMPARE(a, b, theme) : COMPARE(a, b, key);
}

static int by_round(const void *first, const void *second) {
    const Contender *a = first, *b = second;
    return a->round != b->round ? COMPARE(a, b, round) : COMPARE(a, b, theme_key);
}

static guint64 *cutoff_of(Sample *sample, guint theme) {
    if (theme >= sample->cutoffs->len)
        g_array_set_size(sample->cutoffs, theme + 1);
    return &g_array_index(sample->cutoffs, guint64, theme);
}

// Later items only push a contender further back, so one that is out now is out for good.
static void prune(Sample *sample) {
    guint count = sample->contenders->len;
    if (count <= sample->limit)
        return;
    Contender *all = &g_array_index(sample->contenders, Contender, 0);
    SuiteItem *items = &g_array_index(sample->items, SuiteItem, 0);
    g_array_sort(sample->contenders, by_theme_and_key);
    for (guint i = 0; i < count; i++)
        all[i].round = i > 0 && all[i - 1].theme == all[i].theme ? all[i - 1].round + 1 : 0;
    g_array_sort(sample->contenders, by_round);
    for (guint i = count; i-- > sample->limit;) {
        *cutoff_of(sample, all[i].theme) = all[i].key;
        suite_item_clear(&items[all[i].index]);
    }
    g_array_set_size(sample->contenders, sample->limit);
    g_array_sort(sample->contenders, by_index);
    for (guint i = 0; i < sample->limit; i++) {
        items[i] = items[all[i].index];
        all[i].index = i;
    }
    g_array_set_size(sample->items, sample->limit);
}

Sample sample_new(guint limit) {
    return (Sample){limit, g_array_new(FALSE, FALSE, sizeof(SuiteItem)),
                    g_array_new(FALSE, FALSE, sizeof(Contender)),
                    g_array_new(FALSE, TRUE, sizeof(guint64))};
}

Sample sample_copy(const Sample *sample) {
    Sample copy = sample_new(sample->limit);
    g_array_append_vals(copy.contenders, sample->contenders->data, sample->contenders->len);
    g_array_append_vals(copy.cutoffs, sample->cutoffs->data, sample->cutoffs->len);
    for (guint i = 0; i < sample->items->len; i++) {
        SuiteItem item = suite_item_copy(&g_array_index(sample->items, SuiteItem, i));
        g_array_append_val(copy.items, item);
    }
    return copy;
}

void sample_clear(Sample *sample) {
    for (guint i = 0; sample->items && i < sample->items->len; i++)
        suite_item_clear(&g_array_index(sample->items, SuiteItem, i));
    g_clear_pointer(&sample->items, g_array_unref);
    g_array_unref(sample->contenders);
    g_array_unref(sample->cutoffs);
}

void sample_offer(Sample *sample, SuiteItem *item, guint64 theme_key, guint64 key) {
    if (sample->limit) {
        guint64 cutoff = *cutoff_of(sample, item->theme);
        if (cutoff && key >= cutoff) {
            suite_item_clear(item);
            return;
        }
        Contender contender = {theme_key, key, item->theme, sample->items->len};
        g_array_append_val(sample->contenders, contender);
    }
    g_array_append_val(sample->items, *item);
    if (sample->contenders->len > 2 * (guint64)sample->limit + SLACK)
        prune(sample);
}

GArray *sample_take(Sample *sample) {
    prune(sample);
    return g_steal_pointer(&sample->items);
}
