#include "suite/collector.h"

#include "base/pattern.h"
#include "base/seed.h"
#include "base/sha256.h"
#include "chess/fen.h"
#include "chess/moves.h"
#include "suite/catalogue.h"
#include "suite/sample.h"
#include "suite/themes/names.h"

#include <string.h>

enum { MAX_UNUSABLE_LINES = 100000 };

struct Collector {
    const SuiteRequest *request;
    Pattern *filter;
    Sha256 *digest;
    Sample sample;
    GPtrArray *themes;       // Theme: the STS ones, then others as they appear
    GHashTable *theme_index; // of the others, by id
    guint total;
    int top; // of every table so far
};

static void add_theme(Collector *collector, char *id, const char *title, int number) {
    Theme *theme = g_new(Theme, 1);
    *theme = (Theme){id, g_strdup(title), number};
    if (!number)
        g_hash_table_insert(collector->theme_index, id, GUINT_TO_POINTER(collector->themes->len));
    g_ptr_array_add(collector->themes, theme);
}

Collector *collector_new(const SuiteRequest *request, GError **error) {
    g_autoptr(Collector) collector = g_new0(Collector, 1);
    collector->request = request;
    collector->digest = sha256_new();
    collector->sample = sample_new(request->limit);
    collector->themes = g_ptr_array_new_with_free_func((GDestroyNotify)theme_free);
    collector->theme_index = g_hash_table_new(g_str_hash, g_str_equal);
    for (int number = 1; number <= STS_THEME_COUNT; number++)
        add_theme(collector, g_strdup_printf("STS%d", number), theme_title(number), number);
    collector->filter = pattern_of_filter(request->filter, error);
    return collector->filter ? g_steal_pointer(&collector) : NULL;
}

void collector_free(Collector *collector) {
    if (!collector)
        return;
    g_clear_pointer(&collector->filter, pattern_free);
    sha256_free(collector->digest);
    sample_clear(&collector->sample);
    g_ptr_array_unref(collector->themes);
    g_hash_table_unref(collector->theme_index);
    g_free(collector);
}

Collector *collector_copy(const Collector *collector) {
    Collector *copy = collector_new(collector->request, NULL);
    sha256_free(copy->digest);
    copy->digest = sha256_copy(collector->digest);
    sample_clear(&copy->sample);
    copy->sample = sample_copy(&collector->sample);
    for (guint i = STS_THEME_COUNT; i < collector->themes->len; i++) {
        const Theme *theme = collector->themes->pdata[i];
        add_theme(copy, g_strdup(theme->id), theme->title, 0);
    }
    copy->total = collector->total;
    copy->top = collector->top;
    return copy;
}

void collector_swap(Collector *first, Collector *second) {
    Collector held = *first;
    *first = *second;
    *second = held;
}

static guint find_theme(Collector *collector, const char *id) {
    if (!g_hash_table_contains(collector->theme_index, id))
        add_theme(collector, g_strdup(id), id, 0);
    return GPOINTER_TO_UINT(g_hash_table_lookup(collector->theme_index, id));
}

static void digest_text(Sha256 *digest, const char *text) {
    sha256_add(digest, text, strlen(text) + 1);
}

// Stored runs rely on this never changing. Names that come from the file's name are left out, so a
// renamed copy is the same suite.
static void digest_item(Sha256 *digest, const SuiteItem *item, const char *theme) {
    const Position *position = &item->position;
    guint64 words[] = {
        position->by_color[WHITE],
        position->by_piece[PAWN] | position->by_piece[BISHOP] | position->by_piece[QUEEN],
        position->by_piece[KNIGHT] | position->by_piece[BISHOP] | position->by_piece[KING],
        position->by_piece[ROOK] | position->by_piece[QUEEN] | position->by_piece[KING],
        position->castling_rooks | (guint64)position->turn << 8 |
            (guint64)position->en_passant << 9 | (guint64)position->halfmove_clock << 16 |
            (guint64)position->fullmove << 36,
        item->table.count | (guint64)(item->table.unlisted_points != 0) << 15 |
            (guint64)item->solution_length << 16};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = GUINT64_TO_LE(words[i]);
    digest_text(digest, item->id ? item->id : "");
    digest_text(digest, theme);
    sha256_add(digest, words, sizeof words);
    guint32 pairs[MOVES_MAX][2];
    for (guint i = 0; i < item->table.count; i++) {
        pairs[i][0] = GUINT32_TO_LE(item->table.entries[i].move);
        pairs[i][1] = GUINT32_TO_LE(item->table.entries[i].points);
    }
    sha256_add(digest, pairs, item->table.count * sizeof *pairs);
    for (guint i = 0; i < item->solution_length; i++) {
        const guint16 move = GUINT16_TO_LE(item->solution[i]);
        sha256_add(digest, &move, sizeof move);
    }
    if (item->has_values)
        digest_text(digest, "values");
    if (item->history)
        digest_text(digest, item->history);
}

bool collector_add(Reading *reading, SuiteItem *item, int sts_number, const char *group,
                   GError **error) {
    Collector *collector = reading->collector;
    if (!reading_check_room(reading, 1, error)) {
        suite_item_clear(item);
        return false;
    }
    reading->positions++;
    item->number = ++collector->total;
    item->theme =
        sts_number ? (guint)sts_number - 1 : find_theme(collector, group ? group : reading->stem);
    const Theme *theme = g_ptr_array_index(collector->themes, item->theme);
    const char *theme_name = sts_number || group ? theme->id : "";
    digest_item(collector->digest, item, theme_name);
    // Only where it is the whole solution, for stored runs have digests of the other lines.
    if (item->table.count == 0 && !collector->request->allow_unsolved)
        sha256_add(collector->digest, &(gint32){GINT32_TO_LE(item->mate)}, sizeof(gint32));

    guint64 seed = collector->request->seed, theme_key = 0, key = 0;
    if (collector->request->limit) {
        theme_key = seed_derive_text(seed, theme_name);
        key = item->id ? seed_derive_text(seed, item->id) : seed_derive(seed, collector->total);
    }
    item->is_unnamed = !item->id;
    if (item->is_unnamed)
        item->id = g_strdup_printf("%s.%u", reading->stem, reading->positions);
    if (pattern_occurs(collector->filter, item->id))
        sample_offer(&collector->sample, item, theme_key, key);
    else
        suite_item_clear(item);
    return true;
}

void collector_set_top(const Reading *reading, int top) {
    Collector *collector = reading->collector;
    const GArray *kept = collector->sample.items;
    collector->top = MAX(collector->top, top);
    for (guint i = 0; i < kept->len; i++) {
        SuiteItem *item = &g_array_index(kept, SuiteItem, i);
        if (item->number > collector->total - reading->positions)
            item->max_points = top;
    }
}

static void credit_mates(SuiteItem *item) {
    MoveList list;
    moves_generate(&item->position, &list);
    for (int i = 0; i < list.count; i++) {
        Position after = position_after(&item->position, list.moves[i]);
        if (position_is_mate(&after))
            point_table_add(&item->table, list.moves[i], POINTS_TOP);
    }
}

static void settle_points(const Collector *collector, SuiteItem *item) {
    if (item->has_values)
        item->max_points = VALUE_MAX;
    else if (collector->request->max_points)
        item->max_points = collector->request->max_points;
    else if (!item->max_points)
        item->max_points = MAX(collector->top, 1);
    if (item->solution)
        credit_mates(item);
    for (guint i = 0; i < item->table.count; i++)
        if (item->table.entries[i].points == POINTS_TOP)
            item->table.entries[i].points = item->max_points;
    if (item->table.unlisted_points == POINTS_TOP)
        item->table.unlisted_points = item->max_points;
}

// Moves the themes that the selection uses into the suite.
static void settle_themes(Collector *collector, Suite *suite) {
    g_autofree guint *places = g_new0(guint, collector->themes->len);
    for (guint i = 0; i < suite->items->len; i++)
        places[suite_item(suite, i)->theme] = 1;
    for (guint i = 0; i < collector->themes->len; i++) {
        if (!places[i])
            continue;
        places[i] = suite->themes->len;
        g_ptr_array_add(suite->themes, g_steal_pointer(&collector->themes->pdata[i]));
    }
    for (guint i = 0; i < suite->items->len; i++)
        suite_item(suite, i)->theme = places[suite_item(suite, i)->theme];
}

bool collector_finish(Collector *collector, Suite *suite, GError **error) {
    int asked = collector->request->max_points, top = collector->top;
    if (asked && asked < top)
        return refuse(error, ERROR_INPUT,
                      "--maxpoint %d is below the suite's top points, %d: give --maxpoint %d "
                      "or leave it out",
                      asked, top, top);
    if (top && asked > top)
        g_warning("--maxpoint %d is above the suite's top points, %d, so no player can score 100%%",
                  asked, top);
    suite->digest = sha256_finish(collector->digest);
    const Published *published = catalogue_find(suite->digest);
    suite->published_as = published ? g_strdup(published->name) : NULL;
    suite->total = collector->total;
    g_array_unref(suite->items);
    suite->items = sample_take(&collector->sample);
    g_array_set_clear_func(suite->items, (GDestroyNotify)suite_item_clear);
    suite->has_values = suite->items->len > 0;
    for (guint i = 0; i < suite->items->len; i++) {
        settle_points(collector, suite_item(suite, i));
        suite->has_values &= suite_item(suite, i)->has_values;
    }
    settle_themes(collector, suite);
    return true;
}

bool reading_check_room(const Reading *reading, guint count, GError **error) {
    return reading->collector->total + count <= SUITE_MAX_POSITIONS ||
           refuse(error, ERROR_INPUT, "%s: a suite holds at most %d positions: split the file",
                  reading->file->name, SUITE_MAX_POSITIONS);
}

bool reading_check_errors(const Reading *reading, GError **error) {
    const FindingList *errors = &reading->findings->errors;
    return errors->count <= MAX_UNUSABLE_LINES ||
           refuse(error, ERROR_INPUT,
                  "%s has more than %d unusable lines, the first being line %u: %s",
                  reading->file->name, MAX_UNUSABLE_LINES, findings_at(errors, 0)->line,
                  findings_at(errors, 0)->message);
}

void reading_keep_comment(const Reading *reading, guint pending, char *text) {
    Comment comment = {reading->collector->total + pending, text};
    g_array_append_val(reading->comments, comment);
}

void reading_note_repairs(const Reading *reading, guint line, unsigned repairs) {
    while (repairs) {
        const char *kind = repairs & FEN_DROPPED_CASTLING     ? "castling"
                           : repairs & FEN_DROPPED_EN_PASSANT ? "en_passant"
                                                              : "syntax";
        findings_add(&reading->findings->warnings, line, kind, "%s", fen_next_repair(&repairs));
    }
}
