#include "render/author/build.h"

#include "base/text.h"
#include "chess/notation.h"
#include "render/common/position_json.h"

enum { LISTED = 10 };

static const char *const fate_names[] = {"positions", "no_analysis", "small_gap", "decided"};
static const char *const rounding_names[] = {
    [ROUNDING_NEAREST] = "nearest", [ROUNDING_DOWN] = "down"};
static const struct {
    const char *kind, *message;
} flattenings[] = {
    [FLATTENED_BY_MATE] = {"mate_score",
                           "a mate score flattens the table: the other moves earn nearly alike"},
    [FLATTENED_BY_EQUALITY] = {"flat_table",
                               "equal evaluations flatten the table: every move gets 1 point"},
};

void build_warn(const Build *build) {
    if (build->suite->is_puzzles)
        g_warning("puzzles are written without their themes, ratings and later moves");
    guint count = 0;
    for (const Built *built = build->positions; built < build->positions + build->all.input;
         built++)
        if (built->flattening && count++ < LISTED)
            g_warning("%s: %s", built->item->id, flattenings[built->flattening].message);
    if (count > LISTED)
        g_warning("%u more tables are flattened: --json lists them all", count - LISTED);
}

static void print_row(FILE *stream, const BuildCounts *counts, const Theme *theme) {
    bool has_title = !g_str_equal(theme->id, theme->title);
    fprintf(stream, "%6u %7u %8u %9u %11u  %s%s%s\n", counts->input, counts->fates[BUILD_KEPT],
            counts->best_changed, counts->fates[BUILD_SMALL_GAP], counts->fates[BUILD_NO_ANALYSIS],
            theme->id, has_title ? " " : "", has_title ? theme->title : "");
}

static void print_rest(FILE *stream, guint count) {
    if (count > LISTED)
        fprintf(stream, "  … and %u more: --json lists them all\n", count - LISTED);
}

static bool is_dropped(const Build *build, const Built *built) {
    return built->fate != BUILD_KEPT &&
           !(built->fate == BUILD_NO_ANALYSIS && build->rules.merges_into);
}

static void print_dropped(FILE *stream, const Build *build) {
    guint count = 0;
    for (const Built *built = build->positions; built < build->positions + build->all.input;
         built++) {
        if (!is_dropped(build, built) || built->fate == BUILD_DECIDED || count++ >= LISTED)
            continue;
        fprintf(stream, "%s  %s: ", count == 1 ? "\nDropped:\n" : "", built->item->id);
        if (built->fate == BUILD_SMALL_GAP)
            fprintf(stream, "the best move leads by %d cp\n", built->gap);
        else
            fputs("no analysis\n", stream);
    }
    print_rest(stream, count);
}

static void print_changed(FILE *stream, const Build *build) {
    guint count = 0;
    for (const Built *built = build->positions; built < build->positions + build->all.input;
         built++) {
        if (!built->best_changed || count++ >= LISTED)
            continue;
        const SuiteItem *item = built->item;
        Move old = point_table_best(&item->table);
        fprintf(stream, "%s  %s: %s -> %s\n", count == 1 ? "\nNew best moves:\n" : "", item->id,
                old ? move_san(&item->position, old).text : "any other",
                move_san(&item->position, built_best_move(built)).text);
    }
    print_rest(stream, count);
}

void build_print_text(FILE *stream, const Build *build, const char *output) {
    g_autofree char *shown = text_line(output);
    guint kept = build->all.fates[BUILD_KEPT], changed = build->all.best_changed;
    fprintf(stream, "Wrote %s: %s%u of the %u positions of %s\n", shown,
            build->rules.merges_into ? "new tables for " : "", kept, build->all.input,
            build->suite->name);
    if (build->has_values)
        fputs("Points: a value for every legal move", stream);
    else
        fprintf(stream, "Points: 1 to %d, rounding %s", build->rules.max_points,
                rounding_names[build->rules.rounding]);
    fprintf(stream, "; least gap: %d cp\n", build->rules.min_gap);
    if (build->all.fates[BUILD_DECIDED])
        fprintf(stream, "Left out as decided: %u\n", build->all.fates[BUILD_DECIDED]);
    if (build->unused)
        fprintf(stream, "Analysed positions that the input lacks: %u\n", build->unused);
    fprintf(stream, "Best moves changed: %u (%.1f%%)\n\n", changed, 100.0 * changed / kept);
    fputs(" Input Written New best Small gap No analysis  Theme\n", stream);
    for (guint i = 0; i < build->suite->themes->len; i++)
        print_row(stream, &build->themes[i], build->suite->themes->pdata[i]);
    print_row(stream, &build->all, &(Theme){"ALL", "ALL"});
    print_changed(stream, build);
    print_dropped(stream, build);
}

static json_t *with_counts(json_t *json, const BuildCounts *counts) {
    field_set_int(json, "input_positions", counts->input);
    field_set_int(json, "positions", counts->fates[BUILD_KEPT]);
    field_set_int(json, "best_changed", counts->best_changed);
    field_set_int(json, "no_analysis", counts->fates[BUILD_NO_ANALYSIS]);
    field_set_int(json, "small_gap", counts->fates[BUILD_SMALL_GAP]);
    field_set_int(json, "decided", counts->fates[BUILD_DECIDED]);
    return json;
}

// Appends an object about the position to the list `key`, and lends it.
static json_t *list_item(json_t *json, const char *key, const SuiteItem *item) {
    json_t *entry = json_pack("{so,si}", "id", value_text(item->id), "line", item->line);
    json_array_append_new(json_object_get(json, key), entry);
    return entry;
}

static void list_details(json_t *json, const Build *build, const Built *built) {
    const SuiteItem *item = built->item;
    if (is_dropped(build, built)) {
        json_t *entry = list_item(json, "dropped", item);
        field_set_text(entry, "reason", fate_names[built->fate]);
        if (built->fate == BUILD_SMALL_GAP)
            field_set_int(entry, "gap", built->gap);
    }
    if (built->best_changed) {
        json_t *entry = list_item(json, "changes", item);
        Move old = point_table_best(&item->table);
        field_set_text(entry, "old", old ? move_san(&item->position, old).text : NULL);
        field_set_text(entry, "new", move_san(&item->position, built_best_move(built)).text);
    }
    if (built->flattening) {
        json_t *entry = list_item(json, "warnings", item);
        field_set_text(entry, "kind", flattenings[built->flattening].kind);
        field_set_text(entry, "message", flattenings[built->flattening].message);
    }
}

json_t *build_to_json(const Build *build, const char *output) {
    json_t *json = json_pack("{so,si,si,ss}", "suite", value_text(build->suite->name), "maxpoint",
                             build->rules.max_points, "min_gap", build->rules.min_gap, "rounding",
                             rounding_names[build->rules.rounding]);
    json_object_update_new(
        with_counts(json, &build->all),
        json_pack("{s[],s[],s[],s[]}", "themes", "changes", "dropped", "warnings"));
    for (guint i = 0; i < build->suite->themes->len; i++)
        json_array_append_new(
            json_object_get(json, "themes"),
            with_counts(theme_to_json(build->suite->themes->pdata[i]), &build->themes[i]));
    for (guint i = 0; i < build->all.input; i++)
        list_details(json, build, &build->positions[i]);
    field_set_flag(json, "values", build->has_values);
    field_set_int(json, "unused_analysis", build->unused);
    field_set_text(json, "output", output);
    return json;
}
