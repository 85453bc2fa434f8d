#include "rating/review/runs.h"

#include "base/text.h"
#include "chess/concepts.h"
#include "job/reader.h"

static bool add_game(void *game, void *games, G_GNUC_UNUSED GError **error) {
    g_ptr_array_add(games, game);
    return true;
}

static int by_falling_moves(const void *first, const void *second) {
    return (int)((const ReviewedPlayer *)second)->moves -
           (int)((const ReviewedPlayer *)first)->moves;
}

static void find_players(Review *review, const json_t *counts) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < review->games->len; i++) {
        const ReviewedGame *game = review->games->pdata[i];
        for (guint ply = 0; ply < game->moves->len; ply++) {
            const char *name = reviewed_mover(game, ply);
            if (reviewed_move(game, ply)->counts && g_hash_table_add(seen, (void *)name))
                g_array_append_vals(
                    review->players,
                    &(ReviewedPlayer){name, (guint)field_int_within(counts, name, 0, G_MAXINT)}, 1);
        }
    }
    g_array_sort(review->players, by_falling_moves);
}

Review *review_load(const char *path, GError **error) {
    g_autoptr(RunReader) reader = run_reader_open(path, error);
    if (!reader)
        return NULL;
    const RunHeader *header = run_reader_header(reader);
    g_autoptr(Review) review = g_new(Review, 1);
    *review = (Review){g_strdup(path),
                       player_info_copy(run_header_player(header, 0)),
                       g_intern_string(header->created),
                       header->tasks,
                       g_ptr_array_new_with_free_func(reviewed_game_format.free),
                       g_array_new(FALSE, FALSE, sizeof(ReviewedPlayer))};
    if (!run_reader_each_in_order(reader, &reviewed_game_format, add_game, review->games, error))
        return NULL;
    find_players(review, json_object_get(header->plan, "moves"));
    return g_steal_pointer(&review);
}

void review_free(Review *review) {
    g_free(review->path);
    player_info_clear(&review->analyst);
    g_ptr_array_unref(review->games);
    g_array_unref(review->players);
    g_free(review);
}

static Result *result_of(const ReviewedGame *reviewed, const Game *game, guint place) {
    const ReviewedMove *move = reviewed_move(reviewed, game_plies(game));
    const Position *position = game_position(game);
    Entry entries[] = {{move->best, move->best_value}, {move->played, move->value, move->reply}};
    guint count = move->played && move->played != move->best ? 2 : 1;
    Result result = {
        .record.task = place,
        .place = place,
        .item = {g_strdup_printf("game %u, move %d%c", reviewed->number, position->fullmove,
                                 position->turn == WHITE ? 'w' : 'b'),
                 .position = *position, .theme = phase_of(position),
                 .table = {g_memdup2(entries, count * sizeof(Entry)), count},
                 .max_points = VALUE_MAX, .has_values = true},
        .answer = answer_new(move->played ? OUTCOME_MOVE : OUTCOME_ILLEGAL, move->played),
        .classic_points = -1};
    result.points = result_points(&result);
    if (result_is_blunder(&result))
        suite_item_set_history(&result.item, game, game_plies(game));
    return g_memdup2(&result, sizeof result);
}

static void add_results(GPtrArray *results, const ReviewedGame *reviewed, const char *name) {
    if (reviewed->names[WHITE] != name && reviewed->names[BLACK] != name)
        return;
    g_autoptr(Game) game = game_new(&reviewed->start);
    for (guint ply = 0; ply < reviewed->moves->len; ply++) {
        const ReviewedMove *move = reviewed_move(reviewed, ply);
        if (move->counts && reviewed_mover(reviewed, ply) == name)
            g_ptr_array_add(results, result_of(reviewed, game, results->len));
        if (move->played)
            game_push(game, move->played);
    }
}

static Suite *suite_of_phases(guint total) {
    Suite *suite = suite_new();
    suite->name = g_strdup("the games");
    suite->digest = g_strdup("");
    suite->total = total;
    suite->has_values = true;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        Theme theme = {g_strdup(phase_name(phase)), g_strdup(phase_name(phase))};
        g_ptr_array_add(suite->themes, g_memdup2(&theme, sizeof theme));
    }
    return suite;
}

RatingRun *review_run_of(const Review *review, guint index) {
    const ReviewedPlayer *player = &g_array_index(review->players, ReviewedPlayer, index);
    RatingRun run = {g_strdup(review->path),
                     {text_line(player->name), PLAYER_HUMAN, .settings = player_settings_none()},
                     {suite_of_phases(player->moves), .epochs = 1, .is_review = true},
                     .expected = player->moves,
                     .results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                     .created = review->created};
    for (guint i = 0; i < review->games->len; i++)
        add_results(run.results, review->games->pdata[i], player->name);
    return g_memdup2(&run, sizeof run);
}
