#include "support/check.h"

#include "player/engine/uci_info.h"

// Feeds a transcript, and gives the lines that are kept as "move:score@depth …".
static void assert_lines(int multipv, const char *transcript, const char *expected) {
    Position position = position_initial();
    g_autoptr(UciInfo) info = uci_info_new(&position, multipv);
    g_autoptr(Answer) answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
    g_auto(GStrv) said = g_strsplit(transcript, "\n", -1);
    for (char **line = said; *line; line++)
        uci_info_read(info, *line, answer);
    g_autoptr(GArray) lines = uci_info_lines(info);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        g_string_append_printf(kept, "%s%s:%d@%d", i ? " " : "", move_coordinates(line->pv[0]).text,
                               line->score, line->depth);
    }
    assert_string_equal(kept->str, expected);
}

TEST(an_unfinished_iteration_is_not_mixed_in) {
    assert_lines(2,
                 "depth 5 multipv 1 score cp 30 pv e2e4\n"
                 "depth 5 multipv 2 score cp 20 pv d2d4\n"
                 "depth 6 multipv 1 score cp 50 pv d2d4\n"
                 "depth 5 multipv 2 score cp 20 pv d2d4",
                 "e2e4:30@5 d2d4:20@5");
}

static int trailed(const char *transcript) {
    Position position = position_initial();
    g_autoptr(UciInfo) info = uci_info_new(&position, 2);
    Answer answer = {0};
    g_auto(GStrv) said = g_strsplit(transcript, "\n", -1);
    for (char **line = said; *line; line++)
        uci_info_read(info, *line, &answer);
    g_autoptr(GArray) lines = uci_info_lines(info);
    return g_array_index(lines, Line, 0).trailed;
}

#define ITERATION(depth, first, second)                                                            \
    "depth " #depth " multipv 1 score cp 50 pv " first "\n"                                        \
    "depth " #depth " multipv 2 score cp 20 pv " second "\n"

TEST(a_best_line_tells_how_far_it_was_behind_in_the_last_two_iterations) {
    assert_int_equal(trailed(ITERATION(5, "d4", "e4") ITERATION(6, "e4", "d4")), 30);
    assert_int_equal(
        trailed(ITERATION(5, "d4", "c4") ITERATION(6, "e4", "d4") ITERATION(7, "e4", "d4")), 30);
    assert_int_equal(trailed(ITERATION(4, "d4", "e4") ITERATION(5, "e4", "d4")
                                 ITERATION(6, "e4", "d4") ITERATION(7, "e4", "c4")),
                     0);
}

TEST(bounds_are_not_scores) {
    assert_lines(1,
                 "depth 5 score cp 30 pv e2e4\n"
                 "depth 6 score cp 90 lowerbound pv d2d4\n"
                 "depth 6 score upperbound cp -90 pv c2c4",
                 "e2e4:30@5");
}

static void assert_score(const char *transcript, bool has_score, int score) {
    Position position = position_initial();
    g_autoptr(UciInfo) info = uci_info_new(&position, 0);
    Answer answer = {0};
    g_auto(GStrv) said = g_strsplit(transcript, "\n", -1);
    for (char **line = said; *line; line++)
        uci_info_read(info, *line, &answer);
    assert_int_equal(answer.has_score, has_score);
    assert_int_equal(answer.score, score);
}

TEST(the_answer_has_the_last_exact_score) {
    assert_score("depth 5 score cp 30\ndepth 6 score mate 10 lowerbound", true, 30);
    assert_score("depth 5 score cp 30\ndepth 6 score upperbound cp -900", true, 30);
    assert_score("depth 5 score cp 30\ndepth 6 score cp -inf", true, 30);
    assert_score("depth 6 score cp 900 lowerbound", false, 0);
}

TEST(centipawns_are_never_a_mate) {
    assert_score("score cp 99999", true, SCORE_MATE_BOUND - 1);
    assert_score("score cp -31900", true, 1 - SCORE_MATE_BOUND);
}

TEST(lines_are_sorted_and_mates_converted) {
    assert_lines(3,
                 "depth 9 multipv 1 score mate -3 pv f2f3\n"
                 "  multipv 2   pv e2e4 e7e5  score cp 7 depth 9\n"
                 "depth 9 multipv 3 score mate 2 pv d2d4",
                 "d2d4:31998@9 e2e4:7@9 f2f3:-31997@9");
}

TEST(strings_and_illegal_lines_are_ignored) {
    assert_lines(1,
                 "depth 2 score cp 1 pv e2e4\n"
                 "string depth 9 score cp 5 pv d2d4\n"
                 "depth 9 score cp 5 pv e2e5",
                 "e2e4:1@2");
}

TEST(lines_that_never_share_a_depth_are_all_kept) {
    assert_lines(2,
                 "depth 7 multipv 1 score cp 9 pv e2e4\n"
                 "depth 4 multipv 2 score cp 3 pv d2d4\n"
                 "depth 8 multipv 1 score cp 8 pv e2e4\n"
                 "depth 5 multipv 2 score cp 4 pv c2c4",
                 "e2e4:8@8 c2c4:4@5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unfinished_iteration_is_not_mixed_in),
        cmocka_unit_test(a_best_line_tells_how_far_it_was_behind_in_the_last_two_iterations),
        cmocka_unit_test(bounds_are_not_scores),
        cmocka_unit_test(the_answer_has_the_last_exact_score),
        cmocka_unit_test(centipawns_are_never_a_mate),
        cmocka_unit_test(lines_are_sorted_and_mates_converted),
        cmocka_unit_test(strings_and_illegal_lines_are_ignored),
        cmocka_unit_test(lines_that_never_share_a_depth_are_all_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
