// Simulations of players whose true Elo is known. The program prints the rates it finds.
#include "support/check.h"

#include "base/seed.h"
#include "match/play/climb.h"
#include "stats/games/normalized.h"

#include <math.h>

enum { PLAYERS = 32, BOTTOM = -900, STEP = 150 };

// A share `draws` of the chance that the expected score leaves for draws is drawn.
static int play(GRand *random, double lead, double draws) {
    double mean = 1 / (1 + pow(10, -lead / 400));
    double drawn = draws * 2 * MIN(mean, 1 - mean), roll = g_rand_double(random);
    return roll < drawn ? 1 : roll < mean + drawn / 2 ? 2 : 0;
}

static Interval climb_at(GRand *random, double elo, double draws, guint games) {
    double elos[PLAYERS] = {NAN};
    for (int rung = 1; rung < PLAYERS; rung++)
        elos[rung] = BOTTOM + STEP * (rung - 1);
    g_autoptr(Climb) climb = climb_new(elos, PLAYERS, games, 0);
    for (guint game = 0; game < games; game++) {
        assert_int_equal(climb_next(climb, game), NEXT_START);
        guint rung = climb_rung(climb, game);
        climb_add(climb, rung, play(random, elo - elos[rung], draws));
    }
    return climb_rating(climb);
}

TEST(intervals_cover_although_the_opponents_follow_the_results) {
    enum { CLIMBS = 400 };
    g_autoptr(GRand) random = seed_generator(1);
    int covered = 0;
    for (int i = 0; i < CLIMBS; i++) {
        double elo = g_rand_double_range(random, -1300, 4000);
        Interval found = climb_at(random, elo, 0.3 * (i % 3), 40);
        covered += found.low <= elo && elo <= found.high;
    }
    print_message("%.1f%% covered\n", 100.0 * covered / CLIMBS);
    assert_in_range(covered, CLIMBS * 0.92, CLIMBS * 0.985);
}

TEST(winning_everything_gives_a_bound_beyond_the_top) {
    g_autoptr(GRand) random = seed_generator(1);
    Interval found = climb_at(random, 1e4, 0, 40);
    assert_true(isinf(found.value) && isinf(found.high));
    assert_in_range(found.low, BOTTOM + STEP * (PLAYERS - 2), 4100);
}

TEST(a_bound_passes_to_those_who_are_linked_only_through_it) {
    // 1 beat the anchor in every game, and is level with 2. 3 and 4 met only each other.
    const ScoredPairing met[] = {{{1, 0}, {.pairs = {0, 0, 0, 0, 10}}},
                                 {{1, 2}, {.pairs = {2, 0, 6, 0, 2}}},
                                 {{3, 4}, {.singles = {1, 1, 1}}}};
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(ScoredPairing));
    g_array_append_vals(pairings, met, G_N_ELEMENTS(met));
    g_autofree Interval *ratings =
        anchored_ratings(pairings, (double[]){2000, NAN, NAN, NAN, NAN}, 5);
    for (int i = 1; i <= 2; i++) {
        print_message("above %.0f\n", ratings[i].low);
        assert_true(ratings[i].value == INFINITY && ratings[i].high == INFINITY);
        // Twenty wins in a row alone put a player 277 above.
        assert_in_range(ratings[i].low, 1900, 2278);
    }
    assert_true(isnan(ratings[3].value) && isnan(ratings[4].value));
}

TEST(the_normalized_llr_is_finite_and_favours_the_nearer_bound) {
    g_autoptr(GRand) random = seed_generator(1);
    for (int i = 0; i < 1000; i++) {
        MatchScore score = {0}, mirrored = {0};
        for (int result = 0; result < 5; result++)
            score.pairs[result] = mirrored.pairs[4 - result] =
                g_rand_boolean(random) ? 0 : (guint64)g_rand_int_range(random, 1, 300);
        double bound = g_rand_double_range(random, 1, NORMALIZED_MAX_ELO);
        double llr = normalized_llr(&score, 0, bound), elo = normalized_elo(&score).value;
        assert_true(isfinite(llr));
        assert_float_equal(llr, -normalized_llr(&mirrored, -bound, 0), 1e-3);
        assert_true(!(elo > bound && llr < 0) && !(elo < 0 && llr > 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_cover_although_the_opponents_follow_the_results),
        cmocka_unit_test(winning_everything_gives_a_bound_beyond_the_top),
        cmocka_unit_test(a_bound_passes_to_those_who_are_linked_only_through_it),
        cmocka_unit_test(the_normalized_llr_is_finite_and_favours_the_nearer_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
