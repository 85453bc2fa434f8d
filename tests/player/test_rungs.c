// The built-in rungs are a yardstick: if one of these digests changes, so does what an Elo means.
#include "support/check.h"

#include "base/seed.h"
#include "player/ladder/rung.h"

// From the weakest up.
static const guint32 digests[] = {
    0x9b049664, 0x9b87a0c9, 0xcf54616b, 0x2af3d3be, 0x49020e96, 0x8fe258ce, 0xa6b87438, 0xc1f3dadf,
    0x2d22997e, 0xfd5190cd, 0xa31ad701, 0x6a0b6e8c, 0x13bcd85a, 0x153257e3, 0x071c313f, 0x3b8b4096};

static const char *const starts[] = {
    "r1bqk2r/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQK2R w KQkq - 0 8",
    "8/1p3pk1/r5p1/P2R3p/7P/2n3P1/5PK1/4B3 b - - 0 40"};

static Game *played_out(const char *fen, Skill white, Skill black, guint plies) {
    Position start = position_of(fen);
    Game *game = game_new(&start);
    for (guint ply = 0; ply < plies && !game_ending(game); ply++)
        game_push(game, search_move(game, game_position(game)->turn == WHITE ? white : black,
                                    seed_derive(1, ply)));
    return game;
}

static guint32 digest_of(Skill skill) {
    guint64 digest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        guint plies = (guint)CLAMP(20000 / skill.nodes, 4, 120);
        g_autoptr(Game) game = played_out(starts[i], skill, skill, plies);
        g_autofree char *moves = game_movetext(game);
        digest = seed_derive_text(digest, moves);
    }
    return (guint32)digest;
}

static bool searches(const Rung *rung) {
    return rung->skill.nodes && !*rung->answers;
}

TEST(every_rung_plays_as_when_it_was_rated) {
    size_t count = 0;
    for (guint i = 0; i < rungs_all()->len; i++) {
        const Rung *rung = &g_array_index(rungs_all(), Rung, i);
        if (!searches(rung))
            continue;
        assert_in_range(count, 0, G_N_ELEMENTS(digests) - 1);
        assert_int_equal(digest_of(rung->skill), digests[count++]);
    }
    assert_int_equal(count, G_N_ELEMENTS(digests));
}

TEST(from_800_up_a_rung_mates_with_a_queen_or_a_rook) {
    static const char *const endings[] = {"8/8/8/4k3/8/8/8/KQ6 w - - 0 1",
                                          "7K/8/8/8/3k4/8/8/7R w - - 0 1"};
    for (guint i = 0; i < rungs_all()->len; i++) {
        const Rung *rung = &g_array_index(rungs_all(), Rung, i);
        for (size_t j = 0; searches(rung) && rung->elo >= 800 && j < G_N_ELEMENTS(endings); j++) {
            g_autoptr(Game) game = played_out(endings[j], rung->skill, (Skill){300}, 100);
            assert_int_equal(game_ending(game), ENDING_CHECKMATE);
        }
    }
}

static int captures_in_200(const char *fen, const char *capture) {
    Position position = position_of(fen);
    g_autoptr(Game) game = game_new(&position);
    int count = 0;
    for (guint64 seed = 0; seed < 200; seed++)
        count +=
            search_move(game, (Skill){1, .oversight = 200}, seed) == move_of(&position, capture);
    return count;
}

TEST(long_and_backward_moves_are_overlooked_more_often) {
    int near = captures_in_200("7k/7p/8/8/8/1n6/B6P/7K w - - 0 1", "Bxb3");
    int far = captures_in_200("7k/5n1p/8/8/8/8/B6P/7K w - - 0 1", "Bxf7");
    int far_back = captures_in_200("7k/5B1p/8/8/8/8/n6P/7K w - - 0 1", "Bxa2");
    assert_true(200 > near && near > far + 15 && far > far_back + 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rung_plays_as_when_it_was_rated),
        cmocka_unit_test(from_800_up_a_rung_mates_with_a_queen_or_a_rook),
        cmocka_unit_test(long_and_backward_moves_are_overlooked_more_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
