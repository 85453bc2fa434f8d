#include "support/check.h"

#include "stats/preference.h"

enum { FEATURES = 11 };

// Feature 0 is less with the chance `less`. Feature 1 mostly follows it, and the rest are noise.
static Choices choices_of(GRand *random, int positions, double less) {
    Choices choices = {FEATURES};
    while (positions-- > 0) {
        gint8 differences[FEATURES];
        for (int i = 0; i < FEATURES; i++)
            differences[i] = (gint8)g_rand_int_range(random, -2, 3);
        differences[0] = g_rand_double(random) < less ? -1 : 1;
        if (g_rand_boolean(random))
            differences[1] = differences[0];
        choices_add(&choices, differences);
    }
    return choices;
}

static int findings_of(const Choices *choices, Lead lead, Preference *preferences) {
    choices_judge(choices, lead, preferences);
    int count = 0;
    for (int i = 0; i < FEATURES; i++)
        count += preferences[i].clarity > 0;
    return count;
}

TEST(noise_alone_seldom_gives_a_finding) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Preference preferences[FEATURES];
    int alarms = 0;
    for (int trial = 0; trial < 1000; trial++) {
        Choices choices = choices_of(random, 200, 0.5);
        alarms += findings_of(&choices, (Lead){0}, preferences) > 0;
    }
    assert_in_range(alarms, 3, 28); // 2% and two standard errors
}

TEST(a_feature_that_only_follows_another_is_not_named) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Choices choices = choices_of(random, 4000, 0.7);
    Preference preferences[FEATURES];
    assert_true(choices.sums[1] < -600);
    assert_int_equal(findings_of(&choices, (Lead){0}, preferences), 1);
    assert_true(preferences[0].effect.low < -0.4 && -0.4 < preferences[0].effect.high);
    assert_true(preferences[0].effect.high < -0.3);
}

TEST(a_weaker_player_needs_more_evidence_to_be_said_to_value_something_more) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Choices less = choices_of(random, 4000, 0.6), more = choices_of(random, 4000, 0.4);
    Preference preferences[FEATURES];
    assert_int_equal(findings_of(&less, (Lead){-15}, preferences), 1);
    assert_int_equal(findings_of(&more, (Lead){-15}, preferences), 0);
    assert_int_equal(findings_of(&less, (Lead){15}, preferences), 0);
    assert_int_equal(findings_of(&more, (Lead){15}, preferences), 1);
    less.is_tactical[0] = true;
    assert_int_equal(findings_of(&less, (Lead){-15}, preferences), 0);
}

TEST(a_ply_less_explains_a_small_effect_even_at_an_equal_score) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    Choices more = choices_of(random, 8000, 0.4), less = choices_of(random, 8000, 0.55),
            far_less = choices_of(random, 8000, 0.65);
    Preference preferences[FEATURES];
    Lead none = {0}, shallower = {.plies = -1};
    assert_int_equal(findings_of(&more, none, preferences), 1);
    assert_int_equal(findings_of(&more, shallower, preferences), 0);
    assert_int_equal(findings_of(&less, none, preferences), 1);
    assert_int_equal(findings_of(&less, shallower, preferences), 0);
    assert_int_equal(findings_of(&far_less, shallower, preferences), 1);
}

TEST(a_few_positions_decide_nothing) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    Choices choices = choices_of(random, 8, 1);
    Preference preferences[FEATURES];
    assert_int_equal(findings_of(&choices, (Lead){0}, preferences), 0);
    assert_true(preference_is_untested(&preferences[0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_alone_seldom_gives_a_finding),
        cmocka_unit_test(a_feature_that_only_follows_another_is_not_named),
        cmocka_unit_test(a_weaker_player_needs_more_evidence_to_be_said_to_value_something_more),
        cmocka_unit_test(a_ply_less_explains_a_small_effect_even_at_an_equal_score),
        cmocka_unit_test(a_few_positions_decide_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
