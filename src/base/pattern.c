#include "base/pattern.h"

#include <pcre2.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pcre2_match_data, pcre2_match_data_free)

static pcre2_code *code_of(Pattern *pattern) {
    if (g_once_init_enter(&pattern->code)) {
        int failure;
        PCRE2_SIZE offset;
        pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED,
                                         PCRE2_CASELESS | PCRE2_MULTILINE, &failure, &offset, NULL);
        if (!code)
            g_error("bad pattern at offset %zu: %s", offset, pattern->source);
        pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
        g_once_init_leave(&pattern->code, code);
    }
    return pattern->code;
}

Pattern *pattern_of_filter(const char *filter, GError **error) {
    int failure;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)(filter ? filter : ""), PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF, &failure, &offset, NULL);
    if (code)
        return g_memdup2(&(Pattern){filter, code}, sizeof(Pattern));
    PCRE2_UCHAR cause[200];
    pcre2_get_error_message(failure, cause, sizeof cause);
    return refuse_null(error, ERROR_INPUT, "--filter '%s' is not a regular expression: %s", filter,
                       (const char *)cause);
}

void pattern_free(Pattern *pattern) {
    pcre2_code_free(pattern->code);
    g_free(pattern);
}

bool pattern_next(Pattern *pattern, const GString *text, Span *span) {
    g_autoptr(pcre2_match_data) match = pcre2_match_data_create(2, NULL);
    int groups =
        pcre2_match(code_of(pattern), (PCRE2_SPTR)text->str, text->len, span->end, 0, match, NULL);
    if (groups < 0)
        return false;
    const PCRE2_SIZE *at = pcre2_get_ovector_pointer(match);
    *span = groups == 1 ? (Span){at[0], at[1]} : (Span){at[0], at[1], at[2], at[3]};
    return true;
}

bool pattern_occurs(Pattern *pattern, const char *text) {
    return !pattern->source ||
           pattern_next(pattern, &(GString){(char *)text, strlen(text)}, &(Span){0});
}

char **pattern_groups(Pattern *pattern, const char *text) {
    pcre2_code *code = code_of(pattern);
    g_autoptr(pcre2_match_data) match = pcre2_match_data_create_from_pattern(code, NULL);
    if (pcre2_match(code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, match, NULL) < 0)
        return NULL;
    const PCRE2_SIZE *at = pcre2_get_ovector_pointer(match);
    size_t count = pcre2_get_ovector_count(match);
    char **groups = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++, at += 2)
        groups[i] = at[0] == PCRE2_UNSET ? g_strdup("") : g_strndup(text + at[0], at[1] - at[0]);
    return groups;
}

void pattern_replace(Pattern *pattern, GString *text, const char *replacement) {
    if (!pattern_next(pattern, text, &(Span){0})) // most find nothing, and need no copy
        return;
    uint32_t options =
        PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    g_autofree char *replaced = NULL;
    PCRE2_SIZE size = text->len + 1;
    int count;
    do { // a result that does not fit sets the size needed
        replaced = g_realloc(replaced, size);
        count = pcre2_substitute(code_of(pattern), (PCRE2_SPTR)text->str, text->len, 0, options,
                                 NULL, NULL, (PCRE2_SPTR)replacement, PCRE2_ZERO_TERMINATED,
                                 (PCRE2_UCHAR *)replaced, &size);
    } while (count == PCRE2_ERROR_NOMEMORY);
    if (count > 0)
        g_string_assign(text, replaced);
}

char *span_group(const Span *span, const GString *text) {
    return g_strndup(text->str + span->group_start, span->group_end - span->group_start);
}
