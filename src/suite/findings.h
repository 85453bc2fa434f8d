// What is wrong or odd in a suite file, line by line.
#pragma once

#include "base/error.h"

// Of errors and of warnings each; those past it are only counted.
enum { FINDINGS_MAX_KEPT = 10000 };

typedef struct {
    guint line;
    const char *kind; // static, for scripts: "illegal_move", "tied_top", …
    char *message;    // safe to print
} Finding;

typedef struct {
    GArray *kept; // Finding
    guint count;
} FindingList;

typedef struct {
    FindingList errors; // lines that cannot be used
    FindingList warnings;
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

void findings_add(FindingList *list, guint line, const char *kind, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// Orders both lists by line.
void findings_sort(Findings *findings);
// The first `most` as "FILE:LINE: message" lines, then how many more there are. Newly allocated.
char *findings_text(const FindingList *list, const char *file, guint most);

static inline const Finding *findings_at(const FindingList *list, guint index) {
    return &g_array_index(list->kept, Finding, index);
}
