// Moves a suite's misfiled positions to the STS themes that they fit. An id names its theme, so
// such a line gets a new id and a new place. All else stays as it was typed.
#include "author/check.h"

#include "base/text_file.h"
#include "suite/epd/operations.h"

// What the suite has of one STS theme.
typedef struct {
    guint matches;         // positions of any theme that fit its rule
    const SuiteItem *last; // of its positions, or NULL
    guint64 highest;       // of the running numbers in their ids
} ThemeUse;

static void survey(const Suite *suite, ThemeUse *uses) {
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        ThemeSet fits = suite_item_themes(item, theme_rules_match);
        for (int number = 1; number <= STS_THEME_COUNT; number++)
            uses[number].matches += (fits & theme_bit(number)) != 0;
        ThemeUse *own = &uses[suite_theme(suite, item)->number];
        const char *ending = item->id + theme_prefix_length(item->id);
        guint64 running = g_ascii_strtoull(ending + strcspn(ending, "0123456789"), NULL, 10);
        own->last = item;
        own->highest = MAX(own->highest, MIN(running, G_MAXUINT32));
    }
}

// One of which the move is a clear example if there is any, and of those the narrowest rule.
static int best_theme(const Misfit *misfit, const ThemeUse *uses) {
    ThemeSet typical = suite_item_themes(misfit->item, theme_rules_typical);
    ThemeSet choices = typical ? typical : misfit->fits;
    int best = 0;
    for (int number = 1; number <= STS_THEME_COUNT; number++)
        if (choices & theme_bit(number) && (!best || uses[number].matches < uses[best].matches))
            best = number;
    return best;
}

static char *next_id(int number, ThemeUse *use) {
    g_autofree char *prefix = use->last
                                  ? g_strndup(use->last->id, theme_prefix_length(use->last->id))
                                  : g_strdup_printf("STS(v%d.0) %s", number, theme_title(number));
    return g_strdup_printf("%s.%03" G_GUINT64_FORMAT, prefix, ++use->highest);
}

void refile_choose(Check *check) {
    ThemeUse uses[STS_THEME_COUNT + 1] = {0};
    survey(check->suite, uses);
    for (guint i = 0; i < check->misfits->len; i++) {
        Misfit *misfit = &g_array_index(check->misfits, Misfit, i);
        if (!misfit->fits)
            continue;
        misfit->new_theme = best_theme(misfit, uses);
        ThemeUse *use = &uses[misfit->new_theme];
        misfit->new_id = next_id(misfit->new_theme, use);
        misfit->new_place = use->last ? use->last->line : G_MAXUINT;
        check->moved++;
    }
    check->is_refiled = true;
}

typedef struct {
    guint after; // the number of its own line, or of the line that it moves behind
    bool is_moved;
    char *text;
} PlacedLine;

static void line_clear(void *line) {
    g_free(((PlacedLine *)line)->text);
}

static int by_place(gconstpointer first, gconstpointer second) {
    const PlacedLine *a = first, *b = second;
    return a->after != b->after ? (a->after > b->after) - (a->after < b->after)
                                : a->is_moved - b->is_moved;
}

static bool read_lines(const Check *check, TextFile *file, GArray *lines, GError **error) {
    for (guint next = 0; !file->ended;) {
        if (!text_file_next_line(file, error))
            return false;
        const Misfit *misfit =
            next < check->misfits->len ? &g_array_index(check->misfits, Misfit, next) : NULL;
        PlacedLine line = {file->line_number};
        if (misfit && misfit->item->line == file->line_number) {
            next++;
            line.is_moved = misfit->new_id;
        }
        if (line.is_moved) {
            line.after = misfit->new_place;
            epd_replace_id(file->line, misfit->new_id);
        }
        if (file->ended && file->line->len == 0)
            break;
        line.text = g_strdup(file->line->str);
        g_array_append_val(lines, line);
    }
    return true;
}

bool refile_write(FILE *stream, const void *data, GError **error) {
    const Check *check = data;
    g_autoptr(TextFile) file =
        text_file_of_bytes(check->text->str, check->text->len, check->name, error);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(PlacedLine));
    g_array_set_clear_func(lines, line_clear);
    if (!file || !read_lines(check, file, lines, error))
        return false;
    g_array_sort(lines, by_place); // stable
    for (guint i = 0; i < lines->len; i++)
        fprintf(stream, "%s%s\n", g_array_index(lines, PlacedLine, i).text,
                file->has_returns ? "\r" : "");
    return true;
}
