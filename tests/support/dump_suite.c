// Prints how a suite is read, as JSON Lines: the suite, then each position.
// Usage: dump_suite SOURCE [LIMIT [SEED]]
#include "base/fields.h"
#include "chess/fen.h"
#include "chess/notation.h"
#include "suite/load.h"

static void print_line(json_t *json) {
    json_dumpf(json, stdout, 0);
    putchar('\n');
    json_decref(json);
}

static json_t *item_json(const Suite *suite, const SuiteItem *item) {
    json_t *table = json_object(), *solution = json_array();
    for (guint i = 0; i < item->table.count; i++)
        field_set_int(table, move_coordinates(item->table.entries[i].move).text,
                      item->table.entries[i].points);
    for (guint i = 0; i < item->solution_length; i++)
        json_array_append_new(solution, json_string(move_coordinates(item->solution[i]).text));
    return json_pack("{ss ss ss so si si so si ss? ss?}", "id", item->id, "fen",
                     fen_format(&item->position).text, "theme", suite_theme(suite, item)->id,
                     "table", table, "unlisted", item->table.unlisted_points, "max_points",
                     item->max_points, "solution", solution, "rating", item->rating, "tags",
                     item->tags, "other", item->other_operations);
}

int main(int argc, char **argv) {
    SuiteRequest request = {.limit = argc > 2 ? (guint)g_ascii_strtoull(argv[2], NULL, 10) : 0,
                            .seed = argc > 3 ? g_ascii_strtoull(argv[3], NULL, 10) : 0};
    g_autoptr(GError) error = NULL;
    g_autoptr(Suite) suite = suite_load((const char *[]){argv[1], NULL}, &request, &error);
    if (!suite) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    print_line(json_pack("{ss ss? si}", "digest", suite->digest, "published_as",
                         suite->published_as, "total", (int)suite->total));
    for (guint i = 0; i < suite->items->len; i++)
        print_line(item_json(suite, suite_item(suite, i)));
    return 0;
}
