#include "support/check.h"

#include "author/mine/candidates.h"
#include "chess/moves.h"
#include "chess/pgn/reader.h"
#include "suite/points.h"

static Game *game_of(const char *moves) {
    Position start = position_initial();
    Game *game = pgn_parse(moves, "test", &start, NULL, NULL);
    assert_non_null(game);
    return game;
}

static ThemeSet themes_after(const char *moves, const char *move) {
    g_autoptr(Game) game = game_of(moves);
    return criteria_move_themes(game, game_plies(game), move_of(game_position(game), move));
}

static ThemeSet possible_after(const char *moves) {
    g_autoptr(Game) game = game_of(moves);
    return criteria_position_themes(game, game_plies(game));
}

TEST(a_recapture_is_only_that_and_only_of_an_even_trade) {
    assert_int_equal(themes_after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6"), theme_bit(THEME_RECAPTURE));
    assert_int_equal(themes_after("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6"), theme_bit(5));
    assert_int_equal(themes_after("e4 e5 Nf3 Nc6 Bc4 d6 Nxe5", "dxe5"), 0);
    assert_int_equal(themes_after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 h6 h3", "dxc6"), 0);
}

TEST(only_calm_positions_are_searched) {
    assert_true(possible_after("e4 e5 Nf3 Nc6") & theme_bit(13));
    assert_false(possible_after("e4 e5 Nf3 Nc6") & theme_bit(14));
    assert_int_equal(possible_after("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6"), theme_bit(THEME_RECAPTURE));
    assert_int_equal(possible_after("e4 d5 Bb5+"), 0);             // check
    assert_int_equal(possible_after("e4 e5 Nf3 Qg5"), 0);          // a queen hangs
    assert_int_equal(possible_after("e4 e5 Nf3 Qg5 Nxg5 Nc6"), 0); // a queen up
    assert_false(possible_after("e4 e5 Nf3 h6 h3 g5 a3 g4 a4 gxh3 Nc3 b5 a5 b4") & theme_bit(8));
}

// Judges e4 in the start position, given the best line and the two best scores.
static Verdict verdict_of(const char *best_line, int best, int second) {
    g_autoptr(Game) game = game_of(best_line);
    Position start = position_initial();
    Line lines[2] = {{.score = best}, {.score = second, .length = 1, {move_of(&start, "a3")}}};
    for (guint ply = 0; ply < game_plies(game); ply++)
        lines[0].pv[lines[0].length++] = game_move_at(game, ply);
    g_autoptr(Answer) answer = answer_new(OUTCOME_MOVE, lines[0].pv[0]);
    answer->lines = g_array_append_vals(g_array_new(false, false, sizeof(Line)), lines, 2);
    Criteria criteria = {.max_score = 200, .min_gap = 10, .max_gap = 100, .max_gain = 0};
    return criteria_judge(&start, answer, move_of(&start, "e4"), theme_bit(13), &criteria);
}

TEST(an_analysis_must_meet_all_criteria) {
    assert_int_equal(verdict_of("e4 e5", 30, 20), VERDICT_KEPT);
    assert_int_equal(verdict_of("e4 e5", 30, 21), VERDICT_SMALL_GAP);
    assert_int_equal(verdict_of("e4 e5", 30, -71), VERDICT_TACTICAL);
    assert_int_equal(verdict_of("e4 e5", -201, -230), VERDICT_DECIDED);
    assert_int_equal(verdict_of("e4 e5", SCORE_MATE - 3, 0), VERDICT_DECIDED);
    assert_int_equal(verdict_of("d4 d5", 30, 0), VERDICT_MOVE_CHANGED);
    assert_int_equal(verdict_of("e4 f5 exf5 Nf6", 30, 0), VERDICT_TACTICAL);
    assert_int_equal(verdict_of("e4 d5 exd5 Qxd5 Nc3", 30, 0), VERDICT_KEPT);
    assert_int_equal(verdict_of("e4 d5 exd5", 30, 0), VERDICT_KEPT); // cut off in a trade
    Position start = position_initial();
    g_autoptr(Answer) crash = answer_new(OUTCOME_CRASH, MOVE_NONE);
    assert_int_equal(criteria_judge(&start, crash, MOVE_NONE, 0, &(Criteria){0}), VERDICT_NO_LINES);
}

static bool is_flat_down_to(int worst) {
    Line lines[] = {{.score = 30}, {.score = 20}, {.score = worst}};
    g_autoptr(Answer) answer = answer_new(OUTCOME_MOVE, MOVE_NONE);
    answer->lines = g_array_append_vals(g_array_new(false, false, sizeof(Line)), lines, 3);
    PointTable table = points_from_lines((Line *)answer->lines->data, 3, 100, ROUNDING_NEAREST);
    bool is_flat = criteria_is_flat(answer);
    assert_true(is_flat || table.entries[1].points < 100);
    g_free(table.entries);
    return is_flat;
}

TEST(a_table_that_would_tie_at_the_top_is_flat) {
    assert_false(is_flat_down_to(-1870));
    assert_true(is_flat_down_to(-1871));
    assert_true(is_flat_down_to(3 - SCORE_MATE));
}

// Offers the position after White's `index`th first move.
static void offer(Candidates *candidates, int index, ThemeSet themes) {
    Position start = position_initial();
    MoveList list;
    moves_generate(&start, &list);
    Position position = position_after(&start, list.moves[index]);
    candidates_offer(candidates, &position, moves_pick(&position, 0), themes);
}

TEST(the_neediest_theme_is_filled_and_no_position_is_taken_twice) {
    g_autoptr(Candidates) candidates = candidates_new();
    candidates->themes[1].quota = candidates->themes[8].quota = 2;
    Round round = candidates_plan_round(candidates, false);
    assert_true(round.by_theme[1] > 0 && round.by_theme[8] > 0 && round.by_theme[2] == 0);
    for (int i = 0; i < 3; i++)
        offer(candidates, i, theme_bit(1));
    offer(candidates, 0, theme_bit(8));
    offer(candidates, 3, theme_bit(1) | theme_bit(8));
    assert_int_equal(candidates->themes[1].waiting.length, 3);
    assert_int_equal(candidates->themes[8].waiting.length, 1);

    round = candidates_plan_round(candidates, false);
    assert_true(round.by_theme[1] == 0 && round.by_theme[8] == round.games && round.games);
    offer(candidates, 4, theme_bit(8));
    assert_int_equal(candidates_plan_round(candidates, false).games, 0);
    g_autoptr(GPtrArray) batch = candidates_take_batch(candidates);
    assert_int_equal(batch->len, 4);
    assert_int_equal(candidates->themes[1].waiting.length, 1);
}

TEST(a_theme_that_games_do_not_give_becomes_scarce) {
    g_autoptr(Candidates) candidates = candidates_new();
    candidates->themes[14].quota = 100;
    assert_int_equal(candidates_plan_round(candidates, false).scarce, 0);
    assert_int_equal(candidates_plan_round(candidates, false).scarce, theme_bit(14));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recapture_is_only_that_and_only_of_an_even_trade),
        cmocka_unit_test(only_calm_positions_are_searched),
        cmocka_unit_test(an_analysis_must_meet_all_criteria),
        cmocka_unit_test(a_table_that_would_tie_at_the_top_is_flat),
        cmocka_unit_test(the_neediest_theme_is_filled_and_no_position_is_taken_twice),
        cmocka_unit_test(a_theme_that_games_do_not_give_becomes_scarce),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
