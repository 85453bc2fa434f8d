#include "run/build_summary.h"

#include "chess/notation.h"

static void count(json_t *object, const char *key) {
    json_t *counter = json_object_get(object, key);
    json_integer_set(counter, json_integer_value(counter) + 1);
}

static json_t *counters_new(void) {
    return json_pack("{si si si si si}", "input_positions", 0, "positions", 0, "best_changed", 0,
                     "no_analysis", 0, "small_gap", 0);
}

static const char *fate_name(BuildFate fate) {
    static const char *const names[] = {"positions", "no_analysis", "small_gap"};
    return names[fate];
}

static void tally(json_t *counters, const Built *built) {
    count(counters, "input_positions");
    count(counters, fate_name(built->fate));
    if (built->best_changed)
        count(counters, "best_changed");
}

// Appends an object about the position to the list `key`, and lends it.
static json_t *list_item(json_t *summary, const char *key, const SuiteItem *item) {
    json_t *entry = json_pack("{so si}", "id", value_text(item->id), "line", (int)item->line);
    json_array_append_new(json_object_get(summary, key), entry);
    return entry;
}

static json_t *old_best_move(const SuiteItem *item) {
    int top = point_table_top(&item->table);
    for (guint i = 0; i < item->table.count; i++)
        if (item->table.entries[i].points == top)
            return json_string(move_san(&item->position, item->table.entries[i].move).text);
    return json_null();
}

static void list_details(json_t *summary, const Built *built) {
    const SuiteItem *item = built->item;
    if (built->fate != BUILD_KEPT) {
        json_t *entry = list_item(summary, "dropped", item);
        field_set_text(entry, "reason", fate_name(built->fate));
        if (built->fate == BUILD_SMALL_GAP)
            field_set_int(entry, "gap", built->gap);
    }
    if (built->best_changed) {
        json_t *entry = list_item(summary, "changes", item);
        field_set(entry, "old", old_best_move(item));
        field_set_text(entry, "new", move_san(&item->position, built_best_move(built)).text);
    }
    if (built->flattening) {
        bool by_mate = built->flattening == FLATTENED_BY_MATE;
        json_t *entry = list_item(summary, "warnings", item);
        field_set_text(entry, "kind", by_mate ? "mate_score" : "flat_table");
        field_set_text(entry, "message",
                       by_mate
                           ? "a mate score flattens the table: the other moves earn nearly alike"
                           : "equal evaluations flatten the table: every move gets 1 point");
    }
}

json_t *build_summary(const Suite *suite, const GArray *plan, const BuildRules *rules) {
    json_t *summary = json_pack("{so si si ss}", "suite", value_text(suite->name), "maxpoint",
                                rules->max_points, "min_gap", rules->min_gap, "rounding",
                                rules->rounding == ROUNDING_DOWN ? "down" : "nearest");
    json_object_update_new(summary, counters_new());
    json_object_update_new(
        summary, json_pack("{s[] s[] s[] s[]}", "themes", "changes", "dropped", "warnings"));
    json_t *themes = json_object_get(summary, "themes");
    for (guint i = 0; i < suite->themes->len; i++) {
        const Theme *theme = g_ptr_array_index(suite->themes, i);
        json_t *row =
            json_pack("{so so}", "id", value_text(theme->id), "title", value_text(theme->title));
        json_object_update_new(row, counters_new());
        json_array_append_new(themes, row);
    }
    for (guint i = 0; i < plan->len; i++) {
        const Built *built = &g_array_index(plan, Built, i);
        tally(summary, built);
        tally(json_array_get(themes, built->item->theme), built);
        list_details(summary, built);
    }
    return summary;
}
