#include "render/author/check.h"

#include "base/text.h"
#include "render/common/position_json.h"

// Such as "STS7". Freed with g_strfreev.
static char **theme_ids(ThemeSet themes) {
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (int number = 1; number <= STS_THEME_COUNT; number++)
        if (themes & theme_bit(number))
            text_list_add(ids, "STS%d", number);
    return g_strv_builder_end(ids);
}

static json_t *findings_json(const FindingList *list) {
    json_t *array = json_array();
    for (guint i = 0; i < list->kept->len; i++) {
        const Finding *finding = findings_at(list, i);
        json_array_append_new(array, json_pack("{si,ss,ss}", "line", finding->line, "kind",
                                               finding->kind, "message", finding->message));
    }
    return array;
}

static json_t *themes_json(const Check *check) {
    json_t *themes = json_array();
    for (guint i = 0; i < check->suite->themes->len; i++) {
        const Theme *theme = check->suite->themes->pdata[i];
        json_t *json = theme_to_json(theme);
        field_set_int(json, "positions", check->positions[i]);
        if (check->misfits && theme->number) {
            field_set_int(json, "fitting", check->fitting[i]);
            field_set_text(json, "rule", theme_rule_text(theme->number));
        }
        json_array_append_new(themes, json);
    }
    return themes;
}

static json_t *misfits_json(const Check *check) {
    json_t *list = json_array();
    for (guint i = 0; i < check->misfits->len; i++) {
        const Misfit *misfit = &g_array_index(check->misfits, Misfit, i);
        g_auto(GStrv) fits = theme_ids(misfit->fits);
        json_t *json = json_pack("{si,so,ss,so}", "line", misfit->item->line, "id",
                                 value_text(misfit->item->id), "theme",
                                 suite_theme(check->suite, misfit->item)->id, "fits",
                                 value_texts((const char *const *)fits));
        if (check->is_refiled) {
            field_set(json, "new_theme",
                      misfit->new_id ? json_sprintf("STS%d", misfit->new_theme) : json_null());
            field_set_text(json, "new_id", misfit->new_id);
        }
        json_array_append_new(list, json);
    }
    return list;
}

json_t *check_to_json(const Check *check) {
    json_t *json = json_object();
    field_set_text(json, "suite", check->name);
    field_set_text(json, "published_as", check->suite->published_as);
    field_set_text(json, "digest", check->suite->digest);
    field_set_int(json, "positions", check->suite->items->len);
    field_set(json, "themes", themes_json(check));
    field_set_int(json, "error_count", check->findings->errors.count);
    field_set_int(json, "warning_count", check->findings->warnings.count);
    field_set(json, "errors", findings_json(&check->findings->errors));
    field_set(json, "warnings", findings_json(&check->findings->warnings));
    if (check->misfits)
        field_set(json, "misfits", misfits_json(check));
    return json;
}

static void print_findings(FILE *stream, const char *name, const FindingList *list,
                           const char *label) {
    for (guint i = 0; i < list->kept->len; i++)
        fprintf(stream, "%s:%u: %s: %s\n", name, findings_at(list, i)->line, label,
                findings_at(list, i)->message);
    if (list->kept->len == FINDINGS_MAX_KEPT)
        fprintf(stream, "Only the first %d %ss are listed.\n", FINDINGS_MAX_KEPT, label);
}

static void print_rules(FILE *stream, const Check *check) {
    for (guint i = 0; i < check->misfits->len; i++) {
        const Misfit *misfit = &g_array_index(check->misfits, Misfit, i);
        g_auto(GStrv) ids = theme_ids(misfit->fits);
        g_autofree char *fits = g_strjoinv(", ", ids);
        fprintf(stream,
                "%s:%u: note: the best move of %s does not fit the rule of %s; it fits %s%s%s\n",
                check->name, misfit->item->line, misfit->item->id,
                suite_theme(check->suite, misfit->item)->id, *fits ? fits : "no other",
                misfit->new_id ? ", and becomes " : "", misfit->new_id ? misfit->new_id : "");
    }
    fputs("\nBest moves that fit their theme (rule-labelled):\n", stream);
    guint listed = 0;
    for (guint i = 0; i < check->suite->themes->len; i++) {
        const Theme *theme = check->suite->themes->pdata[i];
        listed += theme->number > 0;
        if (theme->number)
            fprintf(stream, "%6s %5u of %u  %s: %s\n", theme->id, check->fitting[i],
                    check->positions[i], theme->title, theme_rule_text(theme->number));
    }
    fputs(listed ? "\n" : "  none: only STS themes have rules\n\n", stream);
}

static void print_refiling(FILE *stream, const Check *check) {
    guint staying = check->misfits->len - check->moved;
    fprintf(stream, "Moved to a theme that they fit: %u\nLeft in place, since they fit none: %u\n",
            check->moved, staying);
    for (guint i = 0; i < check->misfits->len; i++)
        if (!g_array_index(check->misfits, Misfit, i).new_id)
            fprintf(stream, "  %s\n", g_array_index(check->misfits, Misfit, i).item->id);
    fputc('\n', stream);
}

static void print_count(FILE *stream, const char *before, guint amount, const char *noun) {
    fprintf(stream, "%s%u %s%s", before, amount, noun, amount == 1 ? "" : "s");
}

void check_print_text(FILE *stream, const Check *check) {
    print_findings(stream, check->name, &check->findings->warnings, "warning");
    print_findings(stream, check->name, &check->findings->errors, "error");
    if (check->misfits)
        print_rules(stream, check);
    if (check->misfits && check->is_refiled)
        print_refiling(stream, check);
    fputs(check->name, stream);
    print_count(stream, ": ", check->suite->items->len, "position");
    print_count(stream, " in ", check->suite->themes->len, "theme");
    print_count(stream, ", ", check->findings->errors.count, "error");
    print_count(stream, ", ", check->findings->warnings.count, "warning");
    fputc('\n', stream);
}
