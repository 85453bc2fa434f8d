#include "suite/suite_json.h"

#include "base/sha256.h"
#include "base/text.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "suite/points.h"
#include "suite/themes/names.h"

#include <string.h>

json_t *suite_plan_json(const Suite *suite) {
    g_autoptr(Sha256) selection = sha256_new();
    gint64 max_points = 0;
    for (guint i = 0; i < suite->items->len; i++) {
        const SuiteItem *item = suite_item(suite, i);
        guint32 number = GUINT32_TO_LE(item->number);
        sha256_add(selection, &number, sizeof number);
        max_points += item->max_points;
    }
    g_autofree char *hash = sha256_finish(selection);
    return json_pack("{ss,ss,sI}", "suite", suite->digest, "selection", hash, "max_points",
                     (json_int_t)max_points);
}

json_t *suite_about_json(const Suite *suite) {
    json_t *themes = json_array();
    for (guint i = 0; i < suite->themes->len; i++) {
        const Theme *theme = suite->themes->pdata[i];
        json_array_append_new(themes, json_pack("{so,so,si}", "id", value_text(theme->id), "title",
                                                value_text(theme->title), "number", theme->number));
    }
    return json_pack("{so,so,si,sb,so,so*}", "suite", value_text(suite->name), "published_as",
                     value_text(suite->published_as), "total", suite->total, "puzzles",
                     suite->is_puzzles, "themes", themes, "values",
                     suite->has_values ? json_true() : NULL);
}

Suite *suite_from_json(const json_t *plan, const json_t *about) {
    const json_t *themes = json_object_get(about, "themes");
    Suite *suite = suite_new();
    suite->name = text_line(field_text(about, "suite", ""));
    suite->published_as = g_strdup(field_text(about, "published_as", NULL));
    suite->digest = g_strdup(field_text(plan, "suite", ""));
    suite->total = (guint)field_int_within(about, "total", 0, G_MAXINT);
    suite->is_puzzles = field_flag(about, "puzzles");
    suite->has_values = field_flag(about, "values");
    for (size_t i = 0; i < json_array_size(themes); i++) {
        const json_t *stored = json_array_get(themes, i);
        Theme *theme = g_new(Theme, 1);
        *theme = (Theme){text_line(field_text(stored, "id", "")),
                         text_line(field_text(stored, "title", "")),
                         (int)field_int_within(stored, "number", 0, STS_THEME_COUNT)};
        g_ptr_array_add(suite->themes, theme);
    }
    return suite;
}

json_t *suite_item_to_json(const SuiteItem *item) {
    json_t *json = json_object();
    field_set_text(json, "id", item->id);
    field_set(json, "fen", json_string_nocheck(fen_format(&item->position).text));
    field_set_int(json, "theme", item->theme);
    field_set_int(json, "max_points", item->max_points);
    // One string: as an object, the table would cost more than all the rest of a record.
    g_autoptr(GString) table = g_string_sized_new(128);
    for (guint i = 0; i < item->table.count; i++) {
        char entry[32] = " ";
        char *out = g_stpcpy(entry + 1, move_coordinates(item->table.entries[i].move).text);
        text_write_number(g_stpcpy(out, "="), item->table.entries[i].points);
        g_string_append(table, entry + (i == 0));
    }
    field_set(json, "table", json_string_nocheck(table->str));
    if (item->has_values) {
        g_autofree char *replies = points_replies_text(&item->table);
        field_set_text(json, "replies", replies);
    }
    if (item->history)
        field_set_text(json, "history", item->history);
    if (item->table.unlisted_points)
        field_set_int(json, "unlisted_points", item->table.unlisted_points);
    if (item->mate)
        field_set_int(json, "mate", item->mate);
    if (item->solution_length == 0)
        return json;
    json_t *solution = json_array();
    for (guint i = 0; i < item->solution_length; i++)
        json_array_append_new(solution, json_string(move_coordinates(item->solution[i]).text));
    field_set(json, "solution", solution);
    field_set_int(json, "rating", item->rating);
    field_set_text(json, "tags", item->tags);
    return json;
}

static bool read_table(const char *stored, SuiteItem *item, GError **error) {
    g_autofree char *text = g_strdup(stored);
    for (char *rest = text, *entry; *(entry = text_next_word(&rest));) {
        char *equals = strchr(entry, '=');
        gint64 points;
        if (!equals || !g_ascii_string_to_signed(equals + 1, 10, -SUITE_MAX_POINTS,
                                                 item->max_points, &points, NULL))
            return refuse(error, ERROR_INPUT,
                          "the table must give each move up to %d points, and has '%.20s'",
                          item->max_points, entry);
        *equals = '\0';
        Move move;
        if (!move_read(&item->position, entry, &move, error))
            return false;
        point_table_add(&item->table, move, (int)points);
    }
    return true;
}

// A record has the bare moves, so they need no reader of PGN.
static bool read_history(const char *stored, SuiteItem *item, GError **error) {
    g_autofree char *text = g_strdup(stored);
    Position position = position_initial();
    for (char *rest = text, *word; *(word = text_next_word(&rest));) {
        Move move;
        if (!move_read(&position, word, &move, error))
            return false;
        position = position_after(&position, move);
    }
    item->history = text_line(stored);
    return position_equal(&position, &item->position) ||
           refuse(error, ERROR_INPUT, "the history leads to another position");
}

static bool read_solution(const json_t *moves, SuiteItem *item, GError **error) {
    Position position = item->position;
    item->solution_length = (guint)json_array_size(moves);
    item->solution = g_new0(Move, item->solution_length);
    for (guint i = 0; i < item->solution_length; i++) {
        const char *text = json_string_value(json_array_get(moves, i));
        if (!move_read(&position, text ? text : "", &item->solution[i], error))
            return false;
        position = position_after(&position, item->solution[i]);
    }
    return true;
}

bool suite_item_from_json(const json_t *json, const Suite *suite, SuiteItem *item, GError **error) {
    *item =
        (SuiteItem){.id = g_strdup(field_text(json, "id", "")),
                    .theme = (guint)(int)field_int_within(json, "theme", 0, G_MAXINT),
                    .max_points = (int)field_int_within(json, "max_points", 0, SUITE_MAX_POINTS),
                    .mate = (int)field_int_within(json, "mate", -MATE_MAX_MOVES, MATE_MAX_MOVES),
                    .rating = (int)field_int_within(json, "rating", 0, SUITE_MAX_POINTS),
                    .tags = g_strdup(field_text(json, "tags", NULL))};
    item->table.unlisted_points =
        (int)field_int_within(json, "unlisted_points", 0, item->max_points);
    if (!fields_check_counts(
            json, (const char *[]){"theme", "max_points", "unlisted_points", "rating", NULL},
            error))
        return false;
    if (field_int(json, "unlisted_points", 0) > item->max_points ||
        field_int(json, "max_points", 0) > SUITE_MAX_POINTS)
        return refuse(error, ERROR_INPUT, "the record's points are beyond its scale");
    if (item->theme >= suite->themes->len || item->max_points == 0)
        return refuse(error, ERROR_INPUT, "the record lacks its theme or points");
    const char *replies = field_text(json, "replies", NULL),
               *history = field_text(json, "history", NULL);
    return fen_parse(field_text(json, "fen", ""), &item->position, error) &&
           read_table(field_text(json, "table", ""), item, error) &&
           (!replies || points_read_replies(item, replies, error)) &&
           (!history || read_history(history, item, error)) &&
           read_solution(json_object_get(json, "solution"), item, error);
}
