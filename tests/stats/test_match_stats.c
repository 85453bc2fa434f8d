// Simulations of matches whose true Elo difference is known. The program prints the rates it finds.
#include "support/check.h"

#include "base/seed.h"
#include "compare/games.h"
#include "stats/games/sprt.h"
#include "stats/histogram.h"

#include <math.h>

// Each game is drawn with a share `draws` of the chance that its expected score leaves for draws.
// Each opening adds to one player's expected score, and takes from it when colours are swapped, a
// share `bias` of what is possible.
typedef struct {
    double elo, draws, bias;
} Model;

static int play(GRand *random, const Model *model, int side) {
    double mean = 1 / (1 + pow(10, -model->elo / 400));
    mean += side * model->bias * MIN(mean, 1 - mean);
    double drawn = model->draws * 2 * MIN(mean, 1 - mean), roll = g_rand_double(random);
    return roll < drawn ? 1 : roll < mean + drawn / 2 ? 2 : 0;
}

TEST(intervals_cover_the_truth_about_95_times_in_100) {
    static const struct {
        Model model;
        int games;
        bool paired;
    } cases[] = {
        {{0, 0.3, 0}, 20, true},     {{100, 0.3, 0.5}, 20, true},  {{0, 0.3, 0}, 100, true},
        {{50, 0.8, 0.2}, 100, true}, {{30, 0.5, 0.7}, 400, true},  {{400, 0.2, 0}, 100, true},
        {{150, 0.1, 0}, 15, false},  {{-200, 0.3, 0}, 100, false},
    };
    enum { MATCHES = 3000 };
    g_autoptr(GRand) random = seed_generator(1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Model *model = &cases[i].model;
        int covered = 0;
        for (int match = 0; match < MATCHES; match++) {
            MatchScore score = {0};
            for (int game = 0; game < cases[i].games; game += 1 + cases[i].paired) {
                int first = play(random, model, 1);
                ++*(cases[i].paired ? &score.pairs[first + play(random, model, -1)]
                                    : &score.singles[first]);
            }
            Interval found = match_score_elo(&score);
            covered += found.low <= model->elo && model->elo <= found.high;
        }
        print_message("%+g Elo, %d games: %.1f%% covered\n", model->elo, cases[i].games,
                      100.0 * covered / MATCHES);
        assert_in_range(covered, MATCHES * 0.935, MATCHES * 0.98);
    }
}

TEST(the_sprt_keeps_its_error_rates) {
    static const struct {
        SprtPlan plan;
        double draws, bias;
    } cases[] = {{{0, 50, 0.05, 0.05}, 0.6, 0.5},
                 {{0, 200, 0.05, 0.05}, 0.1, 0},
                 {{-40, 40, 0.02, 0.1}, 0.3, 0.2}};
    enum { TESTS = 2000 };
    g_autoptr(GRand) random = seed_generator(2);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        const SprtPlan *plan = &cases[i / 2].plan;
        bool h1_holds = i % 2;
        Model model = {h1_holds ? plan->elo1 : plan->elo0, cases[i / 2].draws, cases[i / 2].bias};
        int wrong = 0;
        for (int test = 0; test < TESTS; test++) {
            Sprt sprt = sprt_start(plan);
            while (sprt.verdict == SPRT_UNDECIDED) {
                int with_white = play(random, &model, 1);
                sprt_add_pair(&sprt, with_white + play(random, &model, -1));
            }
            wrong += (sprt.verdict == SPRT_ACCEPTS_H1) != h1_holds;
        }
        double allowed = TESTS * (h1_holds ? plan->beta : plan->alpha);
        print_message("SPRT %g,%g at %+g Elo: %.1f%% wrong, %g%% allowed\n", plan->elo0, plan->elo1,
                      model.elo, 100.0 * wrong / TESTS, 100 * allowed / TESTS);
        assert_in_range(wrong, allowed / 4, allowed + 2 * sqrt(allowed));
    }
}

// The share of comparisons, of at most 600 games, that end in each verdict.
static void simulate_duels(GRand *random, Model model, double shares[3]) {
    enum { DUELS = 500, GAMES = 600 };
    SprtPlan plan = duel_test(GAMES);
    for (int i = 0; i < DUELS; i++) {
        Sprt sprt = sprt_start(&plan);
        for (int pair = 0; pair < GAMES / 2 && sprt.verdict == SPRT_UNDECIDED; pair++) {
            int with_white = play(random, &model, 1);
            sprt_add_pair(&sprt, with_white + play(random, &model, -1));
        }
        Duel duel;
        duel_judge(&sprt.score, &duel);
        shares[duel.verdict] += 1.0 / DUELS;
    }
    print_message("compare at %+g Elo, draws %g: %.1f%% better, %.1f%% worse\n", model.elo,
                  model.draws, 100 * shares[PAIRED_BETTER], 100 * shares[PAIRED_WORSE]);
}

TEST(compare_calls_50_elo_and_seldom_an_equal_pair) {
    g_autoptr(GRand) random = seed_generator(3);
    double equal[3] = {0}, weaker[3] = {0};
    simulate_duels(random, (Model){0, 0.2}, equal);
    simulate_duels(random, (Model){-50, 0.2}, weaker);
    assert_true(equal[PAIRED_INCONCLUSIVE] >= 0.95);
    assert_true(weaker[PAIRED_WORSE] >= 0.9 && weaker[PAIRED_BETTER] == 0);
}

TEST(results_that_are_all_alike_get_exact_bounds) {
    Interval won = match_score_elo(&(MatchScore){.pairs = {[4] = 10}});
    Interval lost = match_score_elo(&(MatchScore){.pairs = {10}});
    Interval drawn = match_score_elo(&(MatchScore){.pairs = {[2] = 10}});
    // Clopper and Pearson's bound for 10 of 10 is 0.6915, which is 140.2 Elo.
    assert_float_equal(won.low, 140.2, 0.1);
    assert_float_equal(lost.high, -140.2, 0.1);
    assert_true(won.high == INFINITY && lost.low == -INFINITY);
    assert_true(drawn.value == 0 && drawn.low < -50 && drawn.high > 50);
}

TEST(a_large_match_agrees_with_the_normal_interval) {
    // The mean is 0.55 and a pair's variance 0.06, so the margin is 1.96 × √(0.06 / 10000).
    Interval found = match_score_elo(&(MatchScore){.pairs = {500, 1500, 4500, 2500, 1000}});
    assert_float_equal(found.value, 34.86, 0.01);
    assert_float_equal(found.low, 31.49, 0.05);
    assert_float_equal(found.high, 38.23, 0.05);
}

TEST(a_histogram_gives_median_and_sample_deviation) {
    Histogram histogram = {0};
    for (const guint *value = (const guint[]){9, 2, 4, 4, 5, 4, 7, 5, 0}; *value; value++)
        histogram_add(&histogram, *value);
    Spread spread = histogram_spread(&histogram);
    assert_true(spread.min == 2 && spread.median == 4.5 && spread.max == 9 && spread.total == 40);
    assert_float_equal(spread.deviation, sqrt(32.0 / 7), 1e-6);
    histogram_clear(&histogram);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_the_truth_about_95_times_in_100),
        cmocka_unit_test(the_sprt_keeps_its_error_rates),
        cmocka_unit_test(compare_calls_50_elo_and_seldom_an_equal_pair),
        cmocka_unit_test(results_that_are_all_alike_get_exact_bounds),
        cmocka_unit_test(a_large_match_agrees_with_the_normal_interval),
        cmocka_unit_test(a_histogram_gives_median_and_sample_deviation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
