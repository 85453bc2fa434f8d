#include "support/check.h"

#include "suite/load.h"
#include "suite/themes/rules.h"

// The same position with the colours exchanged.
static Position flipped(const Position *position) {
    Position other = *position;
    for (Piece piece = PAWN; piece <= KING; piece++)
        other.by_piece[piece] = GUINT64_SWAP_LE_BE(position->by_piece[piece]);
    other.by_color[WHITE] = GUINT64_SWAP_LE_BE(position->by_color[BLACK]);
    other.by_color[BLACK] = GUINT64_SWAP_LE_BE(position->by_color[WHITE]);
    other.castling_rooks = GUINT64_SWAP_LE_BE(position->castling_rooks);
    other.turn = color_other(position->turn);
    return other;
}

typedef enum { OTHER, FITS, TYPICAL } Fit;

static Fit fit_of(const Position *position, Move move, int theme) {
    if (theme_rules_typical(position, move) & theme_bit(theme))
        return TYPICAL;
    return theme_rules_match(position, move) & theme_bit(theme) ? FITS : OTHER;
}

static const struct {
    int theme;
    const char *fen;
    const char *moves[TYPICAL + 1]; // by Fit; NULL where there is no such move
} examples[] = {
    {1, "4k3/8/4p2p/3p4/5PP1/8/P7/4K3 w - -", {"a4", "g5", "f5"}},
    {2, "6k1/pp3ppp/8/8/8/8/PP3PPP/R5K1 w - -", {"h3", "Rb1", "Rd1"}},
    {2, "6k1/pp3ppp/8/8/8/6P1/PP3P1P/5BK1 w - -", {"Kg2", "Bb5", "Bg2"}},
    {3, "6k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w - -", {"h3", "Nb5", "Nd5"}},
    {4, "6k1/pp3ppp/3p4/4p3/4P3/8/PP3PPP/3Q2K1 w - -", {"Qd3", "Qg4", "Qd5"}},
    {5, "6k1/6pp/5n2/6B1/8/2b5/8/1N4K1 w - -", {"Bh4", "Nxc3", "Bxf6"}},
    {6, "2r3k1/1p6/8/8/3n4/2P2N2/1B6/6K1 w - -", {"Ne5", NULL, "cxd4"}},
    {7, "3r2k1/5ppp/8/8/8/8/5PPP/R3R1K1 w - -", {"Re2", "Re8", "Rad1"}},
    {8, "6k1/8/8/8/8/8/P4PPP/6K1 w - -", {"a4", "h3", "g4"}},
    {9, "6k1/8/8/8/8/8/PPP4P/6K1 w - -", {"h4", "a3", "b4"}},
    {10, "3rr1k1/6pp/5n2/6B1/8/8/8/3R2K1 w - -", {"Rd2", "Bxf6", "Rxd8"}},
    {11, "6k1/8/8/8/8/8/8/4K2R w K -", {"O-O", "Kf1", "Ke2"}},
    {12, "6k1/8/3p4/8/8/5N2/4P3/6K1 w - -", {"e4", "Ne5", "Nd4"}},
    {13, "6k1/8/8/8/8/8/2PP4/6K1 w - -", {"d3", NULL, "d4"}},
    {14, "6k1/8/8/8/8/8/8/2R2R1K w - -", {"Rc6", "Rf7", "Rc7"}},
    {15, "3r2k1/5ppp/8/8/8/8/4KPPP/3R4 w - -", {"Rd2", NULL, "Rc1"}},
};

TEST(each_rule_tells_its_examples_apart_for_both_colours) {
    for (guint i = 0; i < G_N_ELEMENTS(examples); i++) {
        Position white = position_of(examples[i].fen);
        Position black = flipped(&white);
        for (Fit fit = OTHER; fit <= TYPICAL; fit++) {
            if (!examples[i].moves[fit])
                continue;
            Move move = move_of(&white, examples[i].moves[fit]);
            Move mirrored = move_new(move_from(move) ^ 56, move_to(move) ^ 56, NO_PIECE);
            if (fit_of(&white, move, examples[i].theme) != fit ||
                fit_of(&black, mirrored, examples[i].theme) != fit)
                fail_msg("theme %d: %s", examples[i].theme, examples[i].moves[fit]);
        }
    }
}

// Prints how often each rule matches, which docs/methods.md sums up.
TEST(rules_agree_with_the_authors_of_sts) {
    g_autofree char *path = public_data("sts/STS1-STS15_LAN_v3.epd");
    g_autoptr(Suite) suite = suite_load((const char *[]){path, NULL}, &(SuiteRequest){0}, NULL);
    assert_non_null(suite);
    int missed = 0;
    for (int theme = 1; theme <= STS_THEME_COUNT; theme++) {
        int own = 0;
        int others = 0;
        for (guint i = 0; i < suite->items->len; i++) {
            const SuiteItem *item = suite_item(suite, i);
            if (fit_of(&item->position, item->table.entries[0].move, theme) != OTHER)
                ++*(suite_theme(suite, item)->number == theme ? &own : &others);
        }
        print_message("| %d | %s | %d%% | %.1f%% |\n", theme, theme_rule_text(theme), own,
                      others / 14.0);
        missed += own < 85 || others > 15 * 14;
    }
    assert_in_range(missed, 0, 1);
}

static const struct {
    int theme;
    const char *fen, *fitting, *other;
} extras[] = {
    {THEME_KING_ATTACK, "r2q1rk1/ppp2ppp/8/8/8/3B1N2/PPP2PPP/R2Q1RK1 w - -", "Ng5", "Nd4"},
    {THEME_KING_DEFENCE, "r2q1rk1/pppn1ppp/8/6N1/8/3B4/PPP2PPP/R2Q1RK1 b - -", "g6", "a6"},
    {THEME_PASSED_PAWN, "4k3/7p/8/P7/8/8/6P1/4K3 w - -", "a6", "g4"},
    {THEME_PASSED_PAWN, "1n2k3/8/8/P7/8/8/8/4K3 b - -", "Na6", "Nc6"},
    {THEME_TACTIC, "r3r1k1/8/8/3N4/8/8/8/6K1 w - -", "Nc7", "Nb6"},
    {THEME_TACTIC, "6k1/8/4p3/8/8/8/8/3R2K1 w - -", "Rd5", "Rd4"},
    {THEME_TACTIC, "6k1/8/4p3/8/8/8/8/3R2K1 w - -", "Rd8+", "Rd7"},
};

static bool fits_extra(const char *fen, const char *move, int theme) {
    Position position = position_of(fen);
    return extra_themes_match(&position, move_of(&position, move)) & theme_bit(theme);
}

TEST(each_extra_rule_tells_its_examples_apart) {
    for (size_t i = 0; i < G_N_ELEMENTS(extras); i++) {
        assert_true(fits_extra(extras[i].fen, extras[i].fitting, extras[i].theme));
        assert_false(fits_extra(extras[i].fen, extras[i].other, extras[i].theme));
    }
    assert_true(fits_extra("3qk3/8/8/8/8/8/8/2BRK3 w - -", "Ke2", THEME_ENDGAME));
    assert_false(fits_extra("2nqk3/8/8/8/8/8/8/2BRK3 w - -", "Ke2", THEME_ENDGAME));
}

TEST(an_id_names_an_extra_theme_by_number_and_title) {
    assert_string_equal(theme_extra_title("Mine(v19.1) Passed Pawns.001"), "Passed Pawns");
    assert_null(theme_extra_title("Mine(v16.1) Passed Pawns.001"));
    assert_null(theme_extra_title("Passed Pawns.001"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_tells_its_examples_apart_for_both_colours),
        cmocka_unit_test(rules_agree_with_the_authors_of_sts),
        cmocka_unit_test(each_extra_rule_tells_its_examples_apart),
        cmocka_unit_test(an_id_names_an_extra_theme_by_number_and_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
