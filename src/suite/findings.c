#include "suite/findings.h"

#include "base/text.h"

enum { MESSAGE_MAX_LENGTH = 300 };

static void finding_clear(void *finding) {
    g_free(((Finding *)finding)->message);
}

static FindingList list_new(void) {
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_set_clear_func(kept, finding_clear);
    return (FindingList){kept};
}

Findings *findings_new(void) {
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){list_new(), list_new()};
    return findings;
}

void findings_free(Findings *findings) {
    if (!findings)
        return;
    g_array_unref(findings->errors.kept);
    g_array_unref(findings->warnings.kept);
    g_free(findings);
}

void findings_add(FindingList *list, guint line, const char *kind, const char *format, ...) {
    if (++list->count > FINDINGS_MAX_KEPT)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Finding finding = {line, kind, text_excerpt(message, MESSAGE_MAX_LENGTH)};
    g_array_append_val(list->kept, finding);
}

static int by_line(const void *first, const void *second) {
    const Finding *a = first, *b = second;
    return (a->line > b->line) - (a->line < b->line);
}

void findings_sort(Findings *findings) {
    g_array_sort(findings->errors.kept, by_line);
    g_array_sort(findings->warnings.kept, by_line);
}

char *findings_text(const FindingList *list, const char *file, guint most) {
    GString *text = g_string_new(NULL);
    guint shown = MIN(most, list->kept->len);
    for (guint i = 0; i < shown; i++)
        g_string_append_printf(text, "%s%s:%u: %s", i ? "\n" : "", file, findings_at(list, i)->line,
                               findings_at(list, i)->message);
    if (list->count > shown)
        g_string_append_printf(text, "\n… and %u more: see `sts_rating check`",
                               list->count - shown);
    return g_string_free(text, FALSE);
}
