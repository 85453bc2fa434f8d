#include "support/check.h"

#include "stats/puzzle_rating.h"

#include <math.h>

enum { RUNS = 300, PUZZLES = 60 };

static Interval rating_of_equal_puzzles(int solved, int count) {
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(PuzzleResult));
    for (int i = 0; i < count; i++)
        g_array_append_vals(results, &(PuzzleResult){1500, i < solved}, 1);
    return puzzle_rating_of(results);
}

TEST(ten_to_one_is_400_points) {
    assert_true(fabs(rating_of_equal_puzzles(10, 11).value - 1900) < 0.1);
    assert_true(fabs(rating_of_equal_puzzles(1, 11).value - 1100) < 0.1);
}

TEST(a_clean_sweep_gives_one_bound) {
    Interval all = rating_of_equal_puzzles(10, 10), none = rating_of_equal_puzzles(0, 10);
    double chance = exp(-Z_95 * Z_95 / 2 / 10), lead = 400 * log10(chance / (1 - chance));
    assert_true(all.value == INFINITY && all.high == INFINITY);
    assert_true(none.value == -INFINITY && none.low == -INFINITY);
    assert_true(fabs(all.low - (1500 + lead)) < 0.1);
    assert_true(fabs(none.high - (1500 - lead)) < 0.1);
}

// For a player of 1500 whose odds change tenfold in `scale` points, on puzzles from 600 to 2400.
static double coverage(double scale) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int covered = 0;
    for (int run = 0; run < RUNS; run++) {
        g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(PuzzleResult));
        for (int i = 0; i < PUZZLES; i++) {
            double rating = g_rand_double_range(random, 600, 2400);
            bool solves = g_rand_double(random) < 1 / (1 + pow(10, (rating - 1500) / scale));
            g_array_append_vals(results, &(PuzzleResult){rating, solves}, 1);
        }
        Interval interval = puzzle_rating_of(results);
        covered += interval.low <= 1500 && 1500 <= interval.high;
    }
    print_message("scale %.0f: covered in %d of %d runs\n", scale, covered, RUNS);
    return (double)covered / RUNS;
}

TEST(the_interval_covers_the_true_rating) {
    double as_assumed = coverage(400), erratic = coverage(1200);
    assert_true(as_assumed > 0.92 && as_assumed < 0.99);
    assert_true(erratic > 0.92 && erratic < 0.99);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_to_one_is_400_points),
        cmocka_unit_test(a_clean_sweep_gives_one_bound),
        cmocka_unit_test(the_interval_covers_the_true_rating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
