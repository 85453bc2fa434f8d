#include "author/check.h"

#include "base/text.h"
#include "chess/moves.h"
#include "chess/notation.h"
#include "suite/load.h"

enum { MAX_KEPT_MIB = 256 };

static void audit_top(const SuiteItem *item, FindingList *warnings) {
    const PointTable *table = &item->table;
    int top = point_table_top(table);
    g_autoptr(GString) tied = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < table->count; i++)
        if (table->entries[i].points == top)
            g_string_append_printf(tied, "%s%s", count++ ? ", " : "",
                                   move_san(&item->position, table->entries[i].move).text);
    if (count > 1)
        findings_add(warnings, item->line, "tied_top", "tied top moves: %s", tied->str);
    if (count == table->count && (count > 1 || top == 1))
        findings_add(warnings, item->line, "flat_table", "flat table: every move has %d point%s",
                     top, top == 1 ? "" : "s");
}

static void audit_tables(const Suite *suite, FindingList *warnings) {
    guint longest = 0;
    for (guint i = 0; i < suite->items->len; i++)
        longest = MAX(longest, suite_item(suite, i)->table.count);
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        if (!item->has_points || item->has_values)
            continue;
        audit_top(item, warnings);
        guint count = item->table.count;
        if (count < longest && (guint)moves_count(&item->position) == count)
            findings_add(warnings, item->line, "few_moves",
                         "only %u legal move%s, so the table is short and no move earns 0", count,
                         count == 1 ? "" : "s");
    }
}

// The earlier item with the same key, or NULL after noting this one.
static const SuiteItem *earlier(GHashTable *seen, void *key, SuiteItem *item) {
    const SuiteItem *first = g_hash_table_lookup(seen, key);
    if (!first)
        g_hash_table_insert(seen, key, item);
    return first;
}

static void audit_repeats(const Suite *suite, FindingList *warnings) {
    g_autoptr(GHashTable) positions = g_hash_table_new(position_hash, position_equal);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->items->len; i++) {
        SuiteItem *item = suite_item(suite, i);
        const SuiteItem *first = earlier(positions, &item->position, item);
        if (first)
            findings_add(warnings, item->line, "duplicate_position",
                         "duplicate position: also on line %u (%s)", first->line, first->id);
        first = earlier(ids, item->id, item);
        if (first)
            findings_add(warnings, item->line, "duplicate_id", "duplicate id '%s': also on line %u",
                         item->id, first->line);
    }
}

void suite_audit(const Suite *suite, Findings *findings) {
    if (!suite->items->len && !findings->errors.count)
        findings_add(&findings->errors, 1, "empty", "the file has no position");
    audit_tables(suite, &findings->warnings);
    audit_repeats(suite, &findings->warnings);
    findings_sort(findings);
}

ThemeSet suite_item_themes(const SuiteItem *item, ThemeSet (*rules)(const Position *, Move)) {
    int top = point_table_top(&item->table);
    ThemeSet themes = 0;
    for (guint i = 0; i < item->table.count; i++)
        if (item->table.entries[i].points == top)
            themes |= rules(&item->position, item->table.entries[i].move);
    return themes;
}

static void try_rule(Check *check, const SuiteItem *item) {
    int own = suite_theme(check->suite, item)->number;
    if (!own)
        return;
    Misfit misfit = {item, suite_item_themes(item, theme_rules_match)};
    if (misfit.fits & theme_bit(own))
        check->fitting[item->theme]++;
    else
        g_array_append_val(check->misfits, misfit);
}

Check *check_new(const char *source, CheckDepth depth, GError **error) {
    bool with_rules = depth >= CHECK_THEMES;
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(TextFile) file = suite_open(source, error);
    g_autoptr(GString) text = NULL;
    // The source may be a pipe, which cannot be read twice.
    if (file && depth == CHECK_TO_REFILE) {
        g_autoptr(TextFile) original = g_steal_pointer(&file);
        text = text_file_rest(original, MAX_KEPT_MIB, error);
        file = text ? text_file_of_bytes(text->str, text->len, original->name, error) : NULL;
    }
    Suite *suite = file ? suite_inspect(file, findings, error) : NULL;
    if (!suite)
        return NULL;
    suite_audit(suite, findings);
    Check *check = g_new(Check, 1);
    *check = (Check){text_line(source),
                     suite,
                     g_steal_pointer(&findings),
                     g_new0(guint, suite->themes->len),
                     g_new0(guint, suite->themes->len),
                     with_rules ? g_array_new(FALSE, FALSE, sizeof(Misfit)) : NULL,
                     g_steal_pointer(&text)};
    for (guint i = 0; i < suite->items->len; i++) {
        check->positions[suite_item(suite, i)->theme]++;
        if (with_rules)
            try_rule(check, suite_item(suite, i));
    }
    return check;
}

void check_free(Check *check) {
    g_free(check->name);
    suite_free(check->suite);
    findings_free(check->findings);
    g_free(check->positions);
    g_free(check->fitting);
    for (guint i = 0; check->misfits && i < check->misfits->len; i++)
        g_free(g_array_index(check->misfits, Misfit, i).new_id);
    g_clear_pointer(&check->misfits, g_array_unref);
    if (check->text)
        g_string_free(check->text, TRUE);
    g_free(check);
}
