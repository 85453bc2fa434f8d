#include "support/check.h"

#include "stats/share.h"

#include <math.h>

TEST(the_standard_error_of_right_or_wrong_is_the_textbook_one) {
    Share share = {0};
    for (int i = 0; i < 100; i++)
        share_add(&share, i < 30, 1);
    assert_float_equal(share_standard_error(&share), sqrt(0.3 * 0.7 / 99), 1e-6);
}

TEST(a_perfect_score_still_has_an_interval) {
    Share share = {0};
    for (int i = 0; i < 15; i++)
        share_add(&share, 10, 10);
    assert_true(share_interval(&share).high == 1);
    assert_in_range(100 * share_interval(&share).low, 70, 85);
}

// A position earns all its points with chance `best`, else a random part of half of them.
static int covered_of_2000(GRand *generator, int positions, double best) {
    double truth = best + (1 - best) / 4;
    int covered = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Share share = {0};
        for (int i = 0; i < positions; i++)
            share_add(&share, g_rand_double(generator) < best ? 100 : 50 * g_rand_double(generator),
                      100);
        Interval interval = share_interval(&share);
        covered += interval.low <= truth && truth <= interval.high;
    }
    return covered;
}

TEST(the_interval_covers_the_truth) {
    g_autoptr(GRand) generator = g_rand_new_with_seed(1);
    for (int tenths = 1; tenths <= 9; tenths += 4) {
        assert_in_range(covered_of_2000(generator, 15, tenths / 10.0), 1870, 2000);
        assert_in_range(covered_of_2000(generator, 300, tenths / 10.0), 1870, 1940);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_standard_error_of_right_or_wrong_is_the_textbook_one),
        cmocka_unit_test(a_perfect_score_still_has_an_interval),
        cmocka_unit_test(the_interval_covers_the_truth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
