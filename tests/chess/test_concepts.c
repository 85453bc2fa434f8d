#include "support/check.h"

#include "chess/concepts.h"
#include "chess/moves.h"

#define INITIAL "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

static int value_after(const char *fen, const char *move, const char *id) {
    Position position = position_of(fen);
    for (int i = 0; i < CONCEPT_COUNT; i++)
        if (g_str_equal(concept_id(i), id))
            return concepts_after(&position, move_of(&position, move)).of[i];
    fail_msg("no concept %s", id);
    return 0;
}

TEST(each_concept_tells_two_moves_apart) {
    static const struct {
        const char *id, *fen, *more, *less;
        int by;
    } cases[] = {
        {"passed-pawns", "4k3/7p/8/P7/8/8/7P/4K3 w - -", "a6", "h3", 3},
        {"passed-pawns", "4k3/8/1p6/P7/8/8/8/4K3 w - -", "a6", "Kd1", 6},
        {"king-safety", "r2qk2r/8/8/8/8/8/P4PPP/R2Q2K1 w - -", "a3", "g4", 2},
        {"king-safety", "6k1/5ppp/8/8/8/8/8/R2QK2R w - -", "Qg4", "Qe2", 1},
        {"pawn-structure", "4k3/8/8/8/8/2b5/PPP5/1N2K3 w - -", "Nxc3", "bxc3", 8},
        {"mobility", INITIAL, "Nf3", "Nh3", 2},
        {"rook-files", "4k3/p1p5/8/8/8/8/PP6/R5K1 w - -", "Rd1", "Rb1", 2},
        {"rook-files", "4k3/p1p5/8/8/8/8/PP6/R5K1 w - -", "Rc1", "Rb1", 1},
        {"outposts", "4k3/p7/8/8/4P3/2N5/8/4K3 w - -", "Nd5", "Nb5", 2},
        {"bishop-pair", "4k3/1p6/2n5/1B6/8/8/8/2B1K3 w - -", "Ba4", "Bxc6", 1},
        {"space", INITIAL, "d4", "a4", 4},
        {"king-activity", "4k3/8/8/8/8/8/P7/4K3 w - -", "Ke2", "Kf1", 2},
        {"material", "4k3/8/2p5/3p3p/8/8/8/3QK3 w - -", "Qxh5", "Qxd5", 9},
        {"trades", "4k3/1p6/2n5/1B6/8/8/8/2B1K3 w - -", "Bxc6", "Ba4", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int by = value_after(cases[i].fen, cases[i].more, cases[i].id) -
                 value_after(cases[i].fen, cases[i].less, cases[i].id);
        if (by != cases[i].by)
            fail_msg("%s: %s beats %s by %d", cases[i].id, cases[i].more, cases[i].less, by);
    }
}

static Position with_colours_swapped(const Position *position) {
    Position swapped = *position;
    for (Piece piece = PAWN; piece <= KING; piece++)
        swapped.by_piece[piece] = GUINT64_SWAP_LE_BE(position->by_piece[piece]);
    for (Color color = WHITE; color <= BLACK; color++)
        swapped.by_color[color] = GUINT64_SWAP_LE_BE(position->by_color[color_other(color)]);
    swapped.castling_rooks = GUINT64_SWAP_LE_BE(position->castling_rooks);
    swapped.turn = color_other(position->turn);
    swapped.en_passant = position->en_passant == NO_SQUARE ? NO_SQUARE : position->en_passant ^ 56;
    return swapped;
}

// Captures are left out, because the order of two equal recaptures follows the squares.
TEST(both_colours_are_measured_alike) {
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int game = 0; game < 40; game++) {
        Position position = position_initial();
        for (int ply = 0; ply < 200 && moves_exist(&position); ply++) {
            Move move = moves_pick(&position, g_rand_int(random));
            Position swapped = with_colours_swapped(&position);
            ConceptValues own = concepts_after(&position, move);
            ConceptValues other = concepts_after(
                &swapped, move_new(move_from(move) ^ 56, move_to(move) ^ 56, move_promotion(move)));
            if (!position_captured(&position, move))
                assert_memory_equal(&own, &other, sizeof own);
            position = position_after(&position, move);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_concept_tells_two_moves_apart),
        cmocka_unit_test(both_colours_are_measured_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
