#include "support/check.h"

#include "suite/themes/extra.h"

static const struct {
    int theme;
    const char *fen, *fitting, *other;
} examples[] = {
    {THEME_KING_ATTACK, "r2q1rk1/ppp2ppp/8/8/8/3B1N2/PPP2PPP/R2Q1RK1 w - -", "Ng5", "Nd4"},
    {THEME_KING_DEFENCE, "r2q1rk1/pppn1ppp/8/6N1/8/3B4/PPP2PPP/R2Q1RK1 b - -", "g6", "a6"},
    {THEME_PASSED_PAWN, "4k3/7p/8/P7/8/8/6P1/4K3 w - -", "a6", "g4"},
    {THEME_PASSED_PAWN, "1n2k3/8/8/P7/8/8/8/4K3 b - -", "Na6", "Nc6"},
    {THEME_TACTIC, "r3r1k1/8/8/3N4/8/8/8/6K1 w - -", "Nc7", "Nb6"},
    {THEME_TACTIC, "6k1/8/4p3/8/8/8/8/3R2K1 w - -", "Rd5", "Rd4"},
    {THEME_TACTIC, "6k1/8/4p3/8/8/8/8/3R2K1 w - -", "Rd8+", "Rd7"},
};

static bool fits(const char *fen, const char *move, int theme) {
    Position position = position_of(fen);
    return extra_themes_match(&position, move_of(&position, move)) & theme_bit(theme);
}

TEST(each_rule_tells_its_examples_apart) {
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        assert_true(fits(examples[i].fen, examples[i].fitting, examples[i].theme));
        assert_false(fits(examples[i].fen, examples[i].other, examples[i].theme));
    }
    assert_true(fits("3qk3/8/8/8/8/8/8/2BRK3 w - -", "Ke2", THEME_ENDGAME));
    assert_false(fits("2nqk3/8/8/8/8/8/8/2BRK3 w - -", "Ke2", THEME_ENDGAME));
}

TEST(an_id_names_an_extra_theme_by_number_and_title) {
    assert_string_equal(theme_extra_title("Mine(v19.1) Passed Pawns.001"), "Passed Pawns");
    assert_null(theme_extra_title("Mine(v16.1) Passed Pawns.001"));
    assert_null(theme_extra_title("Passed Pawns.001"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_tells_its_examples_apart),
        cmocka_unit_test(an_id_names_an_extra_theme_by_number_and_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
