#include "render/author/suite_diff.h"

#include "base/text.h"
#include "chess/notation.h"
#include "render/common/json_print.h"
#include "render/common/position_json.h"
#include "render/rating/rating.h"

static const struct {
    const char *key, *heading;
} kinds[CHANGE_KIND_COUNT] = {
    {"added", "Added"},
    {"dropped", "Dropped"},
    {"refiled", "Refiled"},
    {"renamed", "Renamed"},
    {"best_move_changed", "Best move changed"},
    {"points_changed", "Points changed"},
};

static void print_solution(FILE *stream, const SuiteItem *item) {
    const PointTable *table = &item->table;
    int listed = table->unlisted_points ? 0 : point_table_top(table);
    fputs(table->unlisted_points ? " not" : table->count || item->mate ? "" : " none", stream);
    for (guint i = 0; i < table->count; i++)
        if (table->entries[i].points == listed)
            fprintf(stream, " %s", move_san(&item->position, table->entries[i].move).text);
    for (guint ply = 1; ply < item->solution_length; ply++)
        fprintf(stream, " %s", move_coordinates(item->solution[ply]).text);
    if (item->mate)
        fprintf(stream, " #%d", item->mate);
}

static void print_points(FILE *stream, const SuiteChange *change) {
    const PointTable *was = &change->was->table, *is = &change->is->table;
    const char *lead = " ";
    for (guint i = 0; i < is->count + was->count; i++) {
        Move move = i < is->count ? is->entries[i].move : was->entries[i - is->count].move;
        int before = point_table_points(was, move), after = point_table_points(is, move);
        if (before == after || (i >= is->count && point_table_find(is, move)))
            continue;
        fprintf(stream, "%s%s %d -> %d", lead, move_san(&change->is->position, move).text, before,
                after);
        lead = ", ";
    }
    if (was->unlisted_points != is->unlisted_points)
        fprintf(stream, "%sothers %d -> %d", lead, was->unlisted_points, is->unlisted_points);
}

static void print_change(FILE *stream, const SuiteDiff *diff, ChangeKind kind,
                         const SuiteChange *change) {
    fputs("  ", stream);
    if (kind == CHANGE_REFILED || kind == CHANGE_RENAMED)
        fprintf(stream, "%s -> ", change->was->id);
    fputs((kind == CHANGE_DROPPED ? change->was : change->is)->id, stream);
    if (kind == CHANGE_REFILED)
        fprintf(stream, ": from %s to %s", suite_theme(diff->old, change->was)->id,
                suite_theme(diff->new, change->is)->id);
    if (kind == CHANGE_BEST_MOVE) {
        fputc(':', stream);
        print_solution(stream, change->was);
        fputs(" ->", stream);
        print_solution(stream, change->is);
    }
    if (kind == CHANGE_POINTS) {
        fputc(':', stream);
        print_points(stream, change);
    }
    fputc('\n', stream);
}

// The counts come last, where they stay on the screen.
void suite_diff_print_text(FILE *stream, const SuiteDiff *diff) {
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const GArray *changes = diff->changes[kind];
        if (changes->len == 0)
            continue;
        fprintf(stream, "%s\n", kinds[kind].heading);
        for (guint i = 0; i < changes->len; i++)
            print_change(stream, diff, kind, &g_array_index(changes, SuiteChange, i));
        fputc('\n', stream);
    }
    fprintf(stream, "Positions: %u in %s, %u in %s\n", diff->old->total, diff->old->name,
            diff->new->total, diff->new->name);
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        fprintf(stream, "%s: %u\n", kinds[kind].heading, diff->changes[kind]->len);
    fprintf(stream, "Unchanged: %u\n", diff->unchanged);
}

static json_t *version_json(const Suite *suite, const SuiteItem *item) {
    if (!item)
        return json_null();
    json_t *json = question_to_json(suite, item);
    field_set_int(json, "line", item->line);
    return json;
}

typedef struct {
    const SuiteDiff *diff;
    ChangeKind kind;
} Changes;

static json_t *change_json(guint index, const void *data) {
    const Changes *changes = data;
    const SuiteDiff *diff = changes->diff;
    const SuiteChange *change = &g_array_index(diff->changes[changes->kind], SuiteChange, index);
    return json_pack("{so,so,so}", "id", value_text((change->is ? change->is : change->was)->id),
                     "old", version_json(diff->old, change->was), "new",
                     version_json(diff->new, change->is));
}

void suite_diff_print_json(FILE *stream, const SuiteDiff *diff) {
    Changes changes[CHANGE_KIND_COUNT];
    LongList lists[CHANGE_KIND_COUNT + 1] = {0};
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        changes[kind] = (Changes){diff, kind};
        lists[kind] =
            (LongList){kinds[kind].key, diff->changes[kind]->len, change_json, &changes[kind]};
    }
    json_print(stream,
               json_pack("{so,so,si}", "old", rating_suite_json(diff->old), "new",
                         rating_suite_json(diff->new), "unchanged", diff->unchanged),
               lists);
}
