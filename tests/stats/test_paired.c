#include "support/check.h"

#include "stats/paired.h"

#include <math.h>

static const PairedTest once = {PAIRED_ALPHA, false}, repeated = {PAIRED_ALPHA, true};

static Share gains_of(int won, int lost, int level) {
    Share gains = {0};
    for (int i = 0; i < won + lost + level; i++)
        share_add(&gains, i < won ? 10 : i < won + lost ? -10 : 0, 10);
    return gains;
}

TEST(the_ends_of_the_interval_are_where_the_test_turns) {
    Share gains = gains_of(30, 10, 60);
    Interval interval = paired_interval(&gains, once);
    assert_true(interval.low < 0.2 && interval.high > 0.2);
    const double ends[] = {interval.low, interval.high};
    for (int i = 0; i < 2; i++) {
        double mean = ends[i];
        double squares = 30 * pow(1 - mean, 2) + 10 * pow(1 + mean, 2) + 60 * mean * mean;
        assert_float_equal(fabs(20 - 100 * mean) / sqrt(squares + Z_95 * Z_95), Z_95, 1e-6);
    }
}

TEST(a_few_positions_decide_nothing) {
    Share none = {0}, five = gains_of(5, 0, 0), won = gains_of(7, 0, 0), lost = gains_of(0, 7, 93);
    assert_int_equal(paired_verdict(&none, once), PAIRED_INCONCLUSIVE);
    assert_int_equal(paired_verdict(&five, once), PAIRED_INCONCLUSIVE);
    assert_int_equal(paired_verdict(&won, once), PAIRED_BETTER);
    assert_int_equal(paired_verdict(&won, repeated), PAIRED_INCONCLUSIVE);
    assert_int_equal(paired_verdict(&lost, once), PAIRED_WORSE);
}

TEST(identical_answers_leave_room_for_a_rare_difference) {
    Share gains = gains_of(0, 0, 1000);
    Interval interval = paired_interval(&gains, once);
    assert_float_equal(interval.high, 0.00385, 1e-5);
    assert_float_equal(interval.low, -interval.high, 1e-12);
}

// Positions are won with the chance `wins` and lost with `losses`.
static double share_called_different(double wins, double losses, PairedTest test, bool peeks) {
    enum { TRIALS = 2000, POSITIONS = 300 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double called = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Share gains = {0};
        bool differs = false;
        for (int i = 1; i <= POSITIONS && !differs; i++) {
            double draw = g_rand_double(random);
            share_add(&gains, draw < wins ? 10 : draw < wins + losses ? -10 : 0, 10);
            differs =
                (peeks || i == POSITIONS) && paired_verdict(&gains, test) != PAIRED_INCONCLUSIVE;
        }
        called += differs;
    }
    return called / TRIALS;
}

TEST(only_the_sequential_test_bears_repeated_looks) {
    assert_true(share_called_different(0.1, 0.1, once, false) <= PAIRED_ALPHA);
    assert_true(share_called_different(0.1, 0.1, repeated, true) <= PAIRED_ALPHA);
    assert_true(share_called_different(0.1, 0.1, once, true) > 2 * PAIRED_ALPHA);
}

TEST(the_detectable_difference_is_found_four_times_in_five) {
    Share level = gains_of(45, 45, 210);
    double half = paired_detectable(&level, once) / 2;
    assert_float_equal(share_called_different(0.15 + half, 0.15 - half, once, false), 0.8, 0.04);
}

TEST(no_answer_counts_after_the_verdict_or_a_gap) {
    enum { TASKS = 400 };
    PairedSequence whole = {0}, with_gap = {0};
    for (guint task = 0; task < TASKS; task++) {
        paired_sequence_add(&whole, task, task % 6 == 1 ? 10 : 0, 10);
        if (task != 5)
            paired_sequence_add(&with_gap, task, task % 6 == 1 ? 10 : 0, 10);
    }
    assert_true(whole.decided && !with_gap.decided);
    assert_in_range(whole.gains.count, 10, TASKS / 4);
    assert_int_equal(with_gap.gains.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ends_of_the_interval_are_where_the_test_turns),
        cmocka_unit_test(a_few_positions_decide_nothing),
        cmocka_unit_test(identical_answers_leave_room_for_a_rare_difference),
        cmocka_unit_test(only_the_sequential_test_bears_repeated_looks),
        cmocka_unit_test(the_detectable_difference_is_found_four_times_in_five),
        cmocka_unit_test(no_answer_counts_after_the_verdict_or_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
