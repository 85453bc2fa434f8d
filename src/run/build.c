#include "run/build.h"

#include "suite/epd_writer.h"

static Flattening flattening_of(const Line *lines, guint count) {
    int highest = lines[0].score, lowest = lines[count - 1].score;
    if (highest == lowest)
        return FLATTENED_BY_EQUALITY;
    bool all_mate_alike = lowest >= SCORE_MATE_BOUND || highest <= -SCORE_MATE_BOUND;
    return (score_is_mate(highest) || score_is_mate(lowest)) && !all_mate_alike && count > 2
               ? FLATTENED_BY_MATE
               : FLATTENED_BY_NOTHING;
}

static Built judge(const SuiteItem *item, const Evaluation *evaluation, const BuildRules *rules) {
    if (!evaluation)
        return (Built){item, .fate = BUILD_NO_ANALYSIS};
    const Line *lines = &g_array_index(evaluation->lines, Line, 0);
    guint count = evaluation->lines->len;
    Built built = {item, evaluation, .gap = count > 1 ? lines[0].score - lines[1].score : 0};
    if (built.gap < rules->min_gap) {
        built.fate = BUILD_SMALL_GAP;
        return built;
    }
    built.flattening = flattening_of(lines, count);
    built.best_changed =
        point_table_points(&item->table, lines[0].pv[0]) < point_table_top(&item->table);
    return built;
}

GArray *build_plan(const Suite *suite, Evaluations *evaluations, const BuildRules *rules) {
    GArray *plan = g_array_sized_new(FALSE, FALSE, sizeof(Built), suite->items->len);
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        Built built = judge(item, g_hash_table_lookup(evaluations, &item->position), rules);
        g_array_append_val(plan, built);
    }
    return plan;
}

guint build_count_unused(const GArray *plan, Evaluations *evaluations) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < plan->len; i++)
        if (g_array_index(plan, Built, i).evaluation)
            g_hash_table_add(used, (void *)g_array_index(plan, Built, i).evaluation);
    return g_hash_table_size(evaluations) - g_hash_table_size(used);
}

void build_write(FILE *stream, const GArray *plan, const BuildRules *rules) {
    for (guint i = 0; i < plan->len; i++) {
        const Built *built = &g_array_index(plan, Built, i);
        if (built->fate != BUILD_KEPT)
            continue;
        const GArray *lines = built->evaluation->lines;
        SuiteItem item = *built->item;
        item.max_points = rules->max_points;
        item.solution_length = 0; // the new table may disagree with a puzzle's line
        item.table = points_from_lines(&g_array_index(lines, Line, 0), lines->len,
                                       rules->max_points, rules->rounding);
        epd_write_item(stream, &item, built->evaluation->engine);
        g_free(item.table.entries);
    }
}
