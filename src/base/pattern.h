// Constant PCRE2 patterns, compiled when first used and shared by all threads. They ignore letter
// case, match bytes, and let ^ and $ match at each line.
#pragma once

#include "base/error.h"

typedef struct {
    const char *source;
    void *code; // of a constant, lives as long as the program
} Pattern;

// The user's --filter, which minds letter case and matches UTF-8. NULL occurs in every text.
Pattern *pattern_of_filter(const char *filter, GError **error);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

// A match and its first group, as offsets into the text.
typedef struct {
    gsize start, end;
    gsize group_start, group_end;
} Span;

// The next match from `span->end` on; start with a zeroed span. A pattern must not match nothing.
bool pattern_next(Pattern *pattern, const GString *text, Span *span);
bool pattern_occurs(Pattern *pattern, const char *text);
// The first match and then each group, "" for one that took no part; NULL without a match. Freed
// with g_strfreev.
char **pattern_groups(Pattern *pattern, const char *text);
// Replaces every match; $1 stands for a group.
void pattern_replace(Pattern *pattern, GString *text, const char *replacement);

// Newly allocated.
char *span_group(const Span *span, const GString *text);
