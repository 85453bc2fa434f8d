#include "render/rating/positions.h"

#include "chess/fen.h"
#include "chess/notation.h"
#include "render/common/grid.h"
#include "render/common/json_print.h"
#include "render/common/position_json.h"
#include "render/rating/rating.h"
#include "suite/suite_json.h"

void listing_print_text(FILE *stream, const GArray *listing) {
    g_autoptr(Grid) grid = grid_new((const char *[]){"Id", "Theme", "Best", "FEN", NULL});
    for (guint i = 0; i < listing->len; i++) {
        const PromptedPosition *listed = &g_array_index(listing, PromptedPosition, i);
        const SuiteItem *item = listed->item;
        Move best = point_table_best(&item->table);
        grid_cell(grid, "%s", item->id);
        grid_cell(grid, "%s", suite_theme(listed->suite, item)->title);
        grid_cell(grid, "%s", best ? move_san(&item->position, best).text : "-");
        grid_cell(grid, "%s", fen_format(&item->position).text);
    }
    grid_print(stream, grid, false);
}

// Every position has the same keys, so that they make a table.
static json_t *listed_json(guint index, const void *listing) {
    const PromptedPosition *listed =
        &g_array_index((const GArray *)listing, PromptedPosition, index);
    const SuiteItem *item = listed->item;
    const Theme *theme = suite_theme(listed->suite, item);
    Move best = point_table_best(&item->table);
    json_t *json = suite_item_to_json(item);
    g_autoptr(json_t) absent = json_pack("{si,s[],sn,sn,sn,sn}", "unlisted_points", 0, "solution",
                                         "rating", "tags", "replies", "history");
    json_object_update_missing(json, absent);
    field_set_text(json, "id", listed->id);
    field_set_text(json, "theme", theme->id);
    field_set_text(json, "theme_title", theme->title);
    field_set_text(json, "best_move", best ? move_san(&item->position, best).text : NULL);
    field_set_text(json, "prompt", listed->prompts[0]);
    field_set(json, "later_prompts", value_texts((const char *const *)listed->prompts + 1));
    return json;
}

void listing_print_json(FILE *stream, const Suite *suite, const GArray *listing) {
    json_print(stream, json_pack("{so}", "suite", rating_suite_json(suite)),
               (LongList[]){{"positions", listing->len, listed_json, listing}, {0}});
}

// Takes over `json`.
static void print_line(FILE *stream, json_t *json) {
    json_dumpf(json, stream, JSON_COMPACT | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    json_decref(json);
}

void listing_print_lines(FILE *stream, const GArray *listing) {
    for (guint i = 0; i < listing->len; i++)
        print_line(stream, listed_json(i, listing));
}

void reward_print(FILE *stream, const Reward *reward) {
    json_t *json = move_add_json(json_object(), &reward->position, reward->answer->move);
    field_set_text(json, "outcome", outcome_name(reward->answer->outcome));
    field_set_text(json, "detail", reward->answer->detail);
    field_set_int(json, "points", reward->points);
    field_set_int(json, "max_points", reward->max_points);
    field_set_real(json, "loss", reward->loss);
    field_set_flag(json, "best", reward->is_best);
    field_set_flag(json, "cut_off", reward->is_cut_off);
    field_set_flag(json, "goes_on", reward->goes_on);
    print_line(stream, json);
}

void reward_print_error(FILE *stream, const char *message) {
    print_line(stream, json_pack("{so}", "error", value_text(message)));
}
