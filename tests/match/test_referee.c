#include "support/check.h"

#include "chess/moves.h"
#include "match/play/referee.h"

#define INITIAL "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

static Referee *referee_at(const char *fen, Rules rules) {
    Position start = position_of(fen);
    g_autoptr(Game) opening = game_new(&start);
    return referee_new(opening, &rules, 1);
}

// Plays some legal move.
static void move(Referee *referee, gint64 milliseconds, int score) {
    const Game *game = referee_game(referee)->game;
    assert_int_equal(referee_game(referee)->result, RESULT_NONE);
    referee_judge(referee,
                  &(Answer){.move = moves_pick(game_position(game), (guint64)7 * game_plies(game)),
                            .time_us = 1000 * milliseconds,
                            .has_score = score != G_MININT,
                            .score = score});
}

static void expect(const Referee *referee, Ending ending, const char *result) {
    assert_string_equal(ending_name(referee_game(referee)->ending), ending_name(ending));
    assert_string_equal(result_text(referee_game(referee)->result), result);
}

static void expect_clocks(Referee *referee, gint64 white, gint64 black, int moves_to_go) {
    Limit limit = referee_request(referee, &(Limit){0}).limit;
    assert_int_equal(limit.clock_ms[WHITE], white);
    assert_int_equal(limit.clock_ms[BLACK], black);
    assert_int_equal(limit.moves_to_go, moves_to_go);
}

TEST(clocks_gain_increments_and_periods) {
    Rules rules = {{{1000, 100, 2}, {1000, 100, 2}}, .margin_ms = 50};
    g_autoptr(Referee) referee = referee_at(INITIAL, rules);
    move(referee, 300, 0);
    expect_clocks(referee, 800, 1000, 2);
    move(referee, 1050, 0); // within the margin
    expect_clocks(referee, 800, 100, 1);
    move(referee, 200, 0);
    expect_clocks(referee, 1700, 100, 1);
    move(referee, 151, 0); // neither the increment nor the new period saves it
    expect(referee, ENDING_TIME, "1-0");
    assert_int_equal(game_plies(referee_game(referee)->game), 3);
}

TEST(each_side_keeps_its_own_time_control) {
    g_autoptr(Referee) referee = referee_at(INITIAL, (Rules){.clocks = {{1000, 100}, {50, 0, 1}}});
    expect_clocks(referee, 1000, 50, 0);
    move(referee, 300, 0);
    expect_clocks(referee, 800, 50, 1);
    move(referee, 20, 0);
    expect_clocks(referee, 800, 80, 0);
}

TEST(a_flag_against_a_bare_king_is_a_draw) {
    g_autoptr(Referee) referee =
        referee_at("4k3/8/8/8/8/8/8/R3K3 w - -", (Rules){.clocks = {{10}, {10}}});
    move(referee, 11, 0);
    expect(referee, ENDING_TIME, "1/2-1/2");
}

TEST(a_win_needs_both_players_scores_in_a_row) {
    g_autoptr(Referee) referee = referee_at(INITIAL, (Rules){.win = {.score = 500, .moves = 2}});
    static const int scores[] = {-600, 600, -600, G_MININT, -600, 499, -500, 500, -900, 900};
    for (size_t i = 0; i < G_N_ELEMENTS(scores); i++)
        move(referee, 0, scores[i]);
    expect(referee, ENDING_ADJUDICATION, "0-1");
}

TEST(a_draw_waits_for_its_move_number) {
    Rules rules = {.draw = {.score = 10, .moves = 1, .from = 3}};
    g_autoptr(Referee) referee = referee_at(INITIAL, rules);
    for (int ply = 0; ply < 4; ply++)
        move(referee, 0, -10);
    expect(referee, ENDING_ADJUDICATION, "1/2-1/2");
}

TEST(mate_outranks_the_cap_and_the_fifty_moves) {
    g_autoptr(Referee) referee =
        referee_at("7k/8/6K1/8/8/8/8/R7 b - - 98 70", (Rules){.max_moves = 1});
    move(referee, 0, 0);
    Move mate = move_of(game_position(referee_game(referee)->game), "Ra8");
    referee_judge(referee, &(Answer){.move = mate});
    expect(referee, ENDING_CHECKMATE, "1-0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_gain_increments_and_periods),
        cmocka_unit_test(each_side_keeps_its_own_time_control),
        cmocka_unit_test(a_flag_against_a_bare_king_is_a_draw),
        cmocka_unit_test(a_win_needs_both_players_scores_in_a_row),
        cmocka_unit_test(a_draw_waits_for_its_move_number),
        cmocka_unit_test(mate_outranks_the_cap_and_the_fifty_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
