#include "rating/concepts/profile.h"

#include "base/csv/file.h"
#include "base/resource.h"

#include <math.h>

enum { FAMILY, PERCENT, CONCEPT, EFFECT, DIFF_PERCENT };

// Each engine has a row for each concept, one after the other.
static bool add_row(const CsvRow *row, void *data, G_GNUC_UNUSED GError **error) {
    Profiles *profiles = data;
    if (profiles->rows++ % CONCEPT_COUNT == 0) {
        Observation engine = {g_str_hash(csv_cell(row, FAMILY)), csv_value(row, PERCENT)};
        g_array_append_val(profiles->effects, engine);
        g_array_append_val(profiles->percents, engine);
        profiles->weakest = fmin(profiles->weakest, engine.level);
    }
    guint last = profiles->effects->len - 1;
    for (int i = 0; i < CONCEPT_COUNT; i++) {
        if (!g_str_equal(csv_cell(row, CONCEPT), concept_id(i)))
            continue;
        g_array_index(profiles->effects, Observation, last).values[i] =
            csv_value(row, EFFECT) / 100;
        g_array_index(profiles->percents, Observation, last).values[i] =
            csv_value(row, DIFF_PERCENT);
    }
    return true;
}

Profiles *profiles_of(const Suite *suite) {
    static const char *const titles[] = {"family", "percent",      "concept",
                                         "effect", "diff_percent", NULL};
    g_autofree char *path =
        suite->published_as ? g_strdup_printf("epd/profiles/%s.csv", suite->published_as) : NULL;
    if (!path || !resource_text(path, NULL))
        return NULL;
    Profiles *profiles = g_new(Profiles, 1);
    *profiles = (Profiles){g_array_new(FALSE, FALSE, sizeof(Observation)),
                           g_array_new(FALSE, FALSE, sizeof(Observation)), INFINITY};
    csv_resource_read(path, &(CsvLayout){titles, 1 << FAMILY}, add_row, profiles);
    return profiles;
}

void profiles_free(Profiles *profiles) {
    g_array_unref(profiles->effects);
    g_array_unref(profiles->percents);
    g_free(profiles);
}
