#include "suite/suite.h"

#include "chess/notation.h"
#include "chess/pgn/reader.h"

const Entry *point_table_find(const PointTable *table, Move move) {
    for (guint i = 0; i < table->count; i++)
        if (table->entries[i].move == move)
            return &table->entries[i];
    return NULL;
}

void point_table_add(PointTable *table, Move move, int points) {
    if (point_table_find(table, move))
        return;
    table->entries = g_renew(Entry, table->entries, table->count + 1);
    table->entries[table->count++] = (Entry){move, points};
}

int point_table_points(const PointTable *table, Move move) {
    if (move == MOVE_NONE)
        return 0;
    const Entry *entry = point_table_find(table, move);
    return entry ? entry->points : table->unlisted_points;
}

int point_table_top(const PointTable *table) {
    int top = table->unlisted_points;
    for (guint i = 0; i < table->count; i++)
        top = MAX(top, table->entries[i].points);
    return top;
}

Move point_table_difference(const PointTable *a, const PointTable *b) {
    for (guint i = 0; i < a->count + b->count; i++) {
        Move move = i < a->count ? a->entries[i].move : b->entries[i - a->count].move;
        if (point_table_points(a, move) != point_table_points(b, move))
            return move;
    }
    return MOVE_NONE;
}

void suite_item_clear(SuiteItem *item) {
    g_free(item->id);
    g_free(item->table.entries);
    g_free(item->solution);
    g_free(item->tags);
    g_free(item->history);
    g_free(item->other_operations);
    *item = (SuiteItem){0};
}

void theme_free(Theme *theme) {
    if (!theme)
        return;
    g_free(theme->id);
    g_free(theme->title);
    g_free(theme);
}

SuiteItem suite_item_copy(const SuiteItem *item) {
    SuiteItem copy = *item;
    copy.id = g_strdup(item->id);
    copy.table.entries = g_memdup2(item->table.entries, item->table.count * sizeof(Entry));
    copy.solution = g_memdup2(item->solution, item->solution_length * sizeof(Move));
    copy.history = g_strdup(item->history);
    copy.tags = g_strdup(item->tags);
    copy.other_operations = g_strdup(item->other_operations);
    return copy;
}

static Game *game_of_moves(const char *moves, GError **error) {
    Position initial = position_initial();
    g_autoptr(Game) game = game_new(&initial);
    return !*moves || pgn_play_moves(game, moves, error) ? g_steal_pointer(&game) : NULL;
}

Game *suite_item_game(const SuiteItem *item) {
    Game *game = item->history ? game_of_moves(item->history, NULL) : NULL;
    return game ? game : game_new(&item->position);
}

void suite_item_set_history(SuiteItem *item, const Game *game, guint plies) {
    Position initial = position_initial();
    if (!position_equal(game_position_at(game, 0), &initial))
        return;
    GString *moves = g_string_new(NULL);
    for (guint ply = 0; ply < plies; ply++)
        g_string_append(ply ? g_string_append_c(moves, ' ') : moves,
                        move_san(game_position_at(game, ply), game_move_at(game, ply)).text);
    item->history = g_string_free(moves, FALSE);
}

bool suite_item_read_history(SuiteItem *item, const char *moves, GError **error) {
    g_autoptr(Game) game = game_of_moves(moves, error);
    if (!game)
        return false;
    if (!position_equal(game_position(game), &item->position))
        return refuse(error, ERROR_INPUT, "the moves lead to another position");
    suite_item_set_history(item, game, game_plies(game));
    return true;
}

int suite_item_top(const SuiteItem *item) {
    return item->table.count ? point_table_top(&item->table) : item->max_points;
}

static bool is_best(const SuiteItem *item, Move move) {
    return point_table_points(&item->table, move) == suite_item_top(item);
}

bool suite_items_share_best(const SuiteItem *first, const SuiteItem *second) {
    const PointTable *a = &first->table, *b = &second->table;
    for (guint i = 0; i < a->count + b->count; i++) {
        Move move = i < a->count ? a->entries[i].move : b->entries[i - a->count].move;
        if (is_best(first, move) != is_best(second, move))
            return false;
    }
    return !a->unlisted_points == !b->unlisted_points && first->mate == second->mate &&
           suite_items_share_line(first, second);
}

bool suite_items_share_line(const SuiteItem *first, const SuiteItem *second) {
    return first->solution_length == second->solution_length &&
           (first->solution_length == 0 ||
            memcmp(first->solution, second->solution, first->solution_length * sizeof(Move)) == 0);
}

Move point_table_best(const PointTable *table) {
    int top = point_table_top(table);
    for (guint i = 0; i < table->count; i++)
        if (table->entries[i].points == top)
            return table->entries[i].move;
    return MOVE_NONE;
}

static void comment_clear(void *comment) {
    g_free(((Comment *)comment)->text);
}

Suite *suite_new(void) {
    Suite *suite = g_rc_box_new0(Suite);
    suite->comments = g_array_new(FALSE, FALSE, sizeof(Comment));
    g_array_set_clear_func(suite->comments, comment_clear);
    suite->items = g_array_new(FALSE, TRUE, sizeof(SuiteItem));
    g_array_set_clear_func(suite->items, (GDestroyNotify)suite_item_clear);
    suite->themes = g_ptr_array_new_with_free_func((GDestroyNotify)theme_free);
    return suite;
}

Suite *suite_without_items(const Suite *original) {
    Suite *suite = suite_new();
    suite->name = g_strdup(original->name);
    suite->published_as = g_strdup(original->published_as);
    suite->digest = g_strdup(original->digest);
    suite->total = original->total;
    suite->is_puzzles = original->is_puzzles;
    suite->has_values = original->has_values;
    g_ptr_array_unref(suite->themes);
    suite->themes = g_ptr_array_ref(original->themes);
    return suite;
}

Suite *suite_share(Suite *suite) {
    return g_rc_box_acquire(suite);
}

static void suite_clear(void *data) {
    Suite *suite = data;
    g_free(suite->name);
    g_free(suite->published_as);
    g_free(suite->digest);
    g_array_unref(suite->items);
    g_array_unref(suite->comments);
    g_ptr_array_unref(suite->themes);
}

void suite_free(Suite *suite) {
    if (suite)
        g_rc_box_release_full(suite, suite_clear);
}
