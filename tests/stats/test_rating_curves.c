#include "../support/check.h"

#include "stats/games/elo_fit.h"
#include "stats/predictors.h"
#include "stats/theme_curve.h"

#include <math.h>

#define assert_near(value, wanted, tolerance) assert_true(fabs((value) - (wanted)) <= (tolerance))

static GArray *encounters_of(const Encounter *list, guint count) {
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Encounter)), list, count);
}

TEST(three_points_in_four_are_191_elo) {
    g_autoptr(GArray) met = encounters_of((Encounter[]){{{0, 1}, 40000, 30000}}, 1);
    g_autofree FittedElo *fitted = elo_fit(met, 2, (bool[]){false, true});
    assert_near(fitted[0].elo, 400 * log10(3), 0.1);
    assert_near(fitted[1].elo, 0, 1e-9);
    assert_near(fitted[0].error, 400 / G_LN10 / sqrt(40000 * 0.75 * 0.25), 0.01);
    assert_near(fitted[1].error, 0, 1e-3);
}

TEST(a_clean_sweep_is_finite_and_uncertain) {
    g_autoptr(GArray) met = encounters_of((Encounter[]){{{0, 1}, 10, 10}}, 1);
    g_autofree FittedElo *fitted = elo_fit(met, 2, (bool[]){false, true});
    assert_near(fitted[0].elo, 400 * log10(10.5 / 0.5), 0.1);
    assert_true(fitted[0].error > 200);
}

TEST(equations_without_a_solution_are_a_failure) {
    g_autoptr(GArray) met = encounters_of((Encounter[]){{{0, 1}, 1e300, 5e299}, {{1, 2}, 2, 1}}, 2);
    assert_null(elo_fit(met, 3, (bool[]){true, true, true}));
}

TEST(a_circle_of_wins_widens_the_errors) {
    g_autoptr(GArray) level =
        encounters_of((Encounter[]){{{0, 1}, 100, 50}, {{1, 2}, 100, 50}, {{2, 0}, 100, 50}}, 3);
    g_autoptr(GArray) circle =
        encounters_of((Encounter[]){{{0, 1}, 100, 80}, {{1, 2}, 100, 80}, {{2, 0}, 100, 80}}, 3);
    g_autofree FittedElo *calm = elo_fit(level, 3, (bool[]){true, true, true});
    g_autofree FittedElo *torn = elo_fit(circle, 3, (bool[]){true, true, true});
    assert_near(torn[0].elo, 0, 1e-6);
    assert_true(torn[0].error > 5 * calm[0].error);
}

TEST(intervals_cover_the_truth_along_a_chain) {
    enum { PLAYERS = 8, GAMES = 60, STEP = 150, TRIALS = 400 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    guint inside = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GArray) met = encounters_of(NULL, 0);
        for (guint i = 1; i < PLAYERS; i++) {
            Encounter pairing = {{i, i - 1}, GAMES};
            for (int game = 0; game < GAMES; game++)
                pairing.points += g_rand_double(dice) < 1 / (1 + pow(10, -STEP / 400.0));
            g_array_append_val(met, pairing);
        }
        g_autofree FittedElo *fitted = elo_fit(met, PLAYERS, (bool[PLAYERS]){true});
        inside += fabs(fitted[PLAYERS - 1].elo - STEP * (PLAYERS - 1)) <=
                  1.96 * fitted[PLAYERS - 1].error;
    }
    assert_in_range(inside, TRIALS * 92 / 100, TRIALS * 98 / 100);
}

TEST(an_island_is_found) {
    g_autoptr(GArray) met = encounters_of((Encounter[]){{{2, 3}, 1}, {{0, 1}, 1}}, 2);
    assert_int_equal(elo_fit_find_unlinked(met, 4, 0), 2);
    g_array_append_vals(met, &(Encounter){{1, 3}, 1}, 1);
    assert_int_equal(elo_fit_find_unlinked(met, 4, 0), -1);
}

TEST(a_falling_input_gets_no_weight) {
    Regression regression = {.inputs = 3};
    for (int a = 0; a < 4; a++)
        for (int b = 0; b < 4; b++)
            regression_add(&regression, (double[]){a, b, 1}, 10 + 2 * a - 3 * b, 1);
    double slopes[3];
    assert_near(regression_solve(&regression, slopes), 10 - 3 * 1.5, 1e-4);
    assert_near(slopes[0], 2, 1e-4);
    assert_near(slopes[1], 0, 0);
    assert_near(slopes[2], 0, 1e-4);
}

// Elo is 3000 × score + `worth` × best, give or take 20.
static GArray *rungs_of(double worth) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    GArray *players = g_array_new(FALSE, FALSE, sizeof(RatedPlayer));
    for (guint i = 0; i < 60; i++) {
        RatedPlayer player = {.family = i % 5};
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            player.measures[measure] = g_rand_double(dice);
        player.elo = 3000 * player.measures[MEASURE_SCORE] + worth * player.measures[MEASURE_BEST] +
                     g_rand_double_range(dice, -20, 20);
        g_array_append_val(players, player);
    }
    return players;
}

static const Predictor *percentage(void) {
    return &suite_predictors.list[PREDICTOR_PERCENT];
}

TEST(a_richer_predictor_is_kept_only_when_it_helps) {
    g_autoptr(GArray) plain = rungs_of(0), rich = rungs_of(500);
    assert_string_equal(predictor_choose(&suite_predictors, plain)->name, "percentage");
    assert_string_equal(predictor_choose(&suite_predictors, rich)->name, "with best moves");
}

TEST(a_curve_flattens_only_where_the_players_do) {
    g_autoptr(GArray) players = rungs_of(0);
    Curve curve;
    predictor_fit(percentage(), players, &curve);
    assert_near(curve_elo_at(&curve, 0.1) - curve_elo_at(&curve, 0), 300, 10);
    for (RatedPlayer *player = (RatedPlayer *)players->data;
         player < (RatedPlayer *)players->data + players->len; player++)
        player->elo = fmax(1000, player->elo);
    predictor_fit(percentage(), players, &curve);
    assert_near(curve_elo_at(&curve, 0), 1000, 50);
    assert_near(curve_elo_at(&curve, 0.1) - curve_elo_at(&curve, 0), 25, 25);
    assert_near(curve_elo_at(&curve, 0.9), 2700, 75);
}

TEST(a_curve_with_a_ceiling_follows_players_that_near_it) {
    g_autoptr(GArray) players = rungs_of(0);
    for (RatedPlayer *player = (RatedPlayer *)players->data;
         player < (RatedPlayer *)players->data + players->len; player++)
        player->elo = 2500 - 400 * log1p(exp((2500 - player->elo) / 400));
    Curve curve;
    double miss =
        predictor_fit(&(Predictor){"", {1, {{MEASURE_SCORE}}, .ceiling = 2500}}, players, &curve);
    assert_near(curve_elo_at(&curve, 0.1) - curve_elo_at(&curve, 0), 300, 10);
    assert_near(curve_elo_at(&curve, 1), 2400, 10);
    assert_true(miss < predictor_fit(percentage(), players, &curve) / 2);
}

TEST(a_curve_steepens_where_strong_players_crowd_the_top_score) {
    g_autoptr(GArray) players = rungs_of(0);
    Curve curve;
    predictor_fit(percentage(), players, &curve);
    assert_near(curve_elo_at(&curve, 1) - curve_elo_at(&curve, 0.95), 150, 25);
    for (RatedPlayer *player = (RatedPlayer *)players->data;
         player < (RatedPlayer *)players->data + players->len; player++)
        player->elo -= 200 * log(1.005 - player->measures[MEASURE_SCORE]);
    predictor_fit(percentage(), players, &curve);
    assert_near(curve_elo_at(&curve, 1) - curve_elo_at(&curve, 0.95), 630, 50);
}

TEST(a_family_has_no_say_in_its_own_prediction) {
    g_autoptr(GArray) players = rungs_of(60);
    g_autofree Prediction *before = predictor_validate(&suite_predictors, players);
    for (guint i = 0; i < players->len; i += 5) {
        RatedPlayer *player = &g_array_index(players, RatedPlayer, i);
        player->elo += 5000 * player->measures[MEASURE_LISTED];
        player->error = 10;
    }
    g_autofree Prediction *after = predictor_validate(&suite_predictors, players);
    for (guint i = 0; i < players->len; i++)
        assert_int_equal(before[i].elo == after[i].elo && before[i].margin == after[i].margin,
                         i % 5 == 0);
}

TEST(the_margin_grows_near_uncertain_rungs_and_beyond_them) {
    g_autoptr(GArray) players = g_array_new(FALSE, FALSE, sizeof(RatedPlayer));
    for (int elo = 0; elo <= 3000; elo += 100)
        g_array_append_vals(players, &(RatedPlayer){.elo = elo, .error = elo > 2500 ? 150 : 0}, 1);
    Curve curve = {.scatter = 50};
    assert_near(curve_margin(&curve, players, 500), 2.045 * 50, 0.5);
    assert_near(curve_margin(&curve, players, 2900), 2.045 * hypot(50, 150), 5);
    assert_true(curve_margin(&curve, players, -400) > 2 * curve_margin(&curve, players, 0));
    curve.coverage = COVERAGE_90;
    assert_near(curve_margin(&curve, players, 500), 1.699 * 50, 0.5);
}

TEST(a_theme_curve_is_recovered) {
    ThemeCurve truth = {-0.7, 1.3};
    double overall[] = {0.1, 0.3, 0.5, 0.8}, on_theme[4];
    for (int i = 0; i < 4; i++)
        on_theme[i] = theme_curve_expected(&truth, overall[i]);
    ThemeCurve fitted = theme_curve_fit(overall, on_theme, 4);
    assert_near(fitted.offset, -0.7, 1e-5);
    assert_near(fitted.slope, 1.3, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_points_in_four_are_191_elo),
        cmocka_unit_test(a_clean_sweep_is_finite_and_uncertain),
        cmocka_unit_test(equations_without_a_solution_are_a_failure),
        cmocka_unit_test(a_circle_of_wins_widens_the_errors),
        cmocka_unit_test(intervals_cover_the_truth_along_a_chain),
        cmocka_unit_test(an_island_is_found),
        cmocka_unit_test(a_falling_input_gets_no_weight),
        cmocka_unit_test(a_curve_flattens_only_where_the_players_do),
        cmocka_unit_test(a_curve_with_a_ceiling_follows_players_that_near_it),
        cmocka_unit_test(a_curve_steepens_where_strong_players_crowd_the_top_score),
        cmocka_unit_test(a_richer_predictor_is_kept_only_when_it_helps),
        cmocka_unit_test(a_family_has_no_say_in_its_own_prediction),
        cmocka_unit_test(the_margin_grows_near_uncertain_rungs_and_beyond_them),
        cmocka_unit_test(a_theme_curve_is_recovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
