#include "support/check.h"

#include "base/seed.h"
#include "chess/exchange.h"
#include "chess/game.h"
#include "chess/moves.h"

#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"

static uint64_t perft(const Position *position, int depth) {
    MoveList list;
    moves_generate(position, &list);
    uint64_t leaves = depth == 1 ? (uint64_t)list.count : 0;
    for (int i = 0; depth > 1 && i < list.count; i++) {
        Position next = position_after(position, list.moves[i]);
        leaves += perft(&next, depth - 1);
    }
    return leaves;
}

TEST(perft_matches_the_published_counts) {
    static const struct {
        const char *fen;
        int depth;
        uint64_t leaves;
    } cases[] = {
        {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4865609},
        {KIWIPETE, 4, 4085603},
        {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
        {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422333},
        {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487},
        {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3894594},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Position position = position_of(cases[i].fen);
        assert_int_equal(perft(&position, cases[i].depth), cases[i].leaves);
    }
}

static void check_round_trips(const Position *position) {
    Position again = position_of(fen_format(position).text);
    assert_true(position_equal(position, &again));
    assert_int_equal(again.halfmove_clock, position->halfmove_clock);
    assert_int_equal(again.fullmove, position->fullmove);
    MoveList list;
    moves_generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        assert_int_equal(move_of(position, move_san(position, list.moves[i]).text), list.moves[i]);
        assert_int_equal(move_of(position, move_coordinates(list.moves[i]).text), list.moves[i]);
    }
}

TEST(notations_round_trip_in_random_games) {
    for (guint64 seed = 0; seed < 60; seed++) {
        Position start = seed % 2 ? position_initial() : position_of(KIWIPETE);
        g_autoptr(Game) game = game_new(&start);
        while (!game_ending(game)) {
            check_round_trips(game_position(game));
            game_push(game, moves_pick(game_position(game), seed_derive(seed, game_plies(game))));
        }
    }
}

TEST(only_generated_moves_are_legal) {
    Position position = position_of("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8");
    int legal = 0;
    for (unsigned move = 0; move <= G_MAXUINT16; move++)
        legal += move_is_legal(&position, (Move)move);
    assert_int_equal(legal, 44);
}

TEST(moves_are_read_as_people_write_them) {
    Position position = position_of("1n2k3/P7/8/3pP3/8/2p2N2/1P1B4/RN2K2R w KQ d6");
    static const char *const cases[][2] = {
        {"0-0", "O-O"},  {"e1h1", "O-O"},      {"e1g1", "O-O"},       {"a8 = B", "a8=B"},
        {"a8N", "a8=N"}, {"a7b8q", "axb8=Q+"}, {"exd6 e.p.", "exd6"}, {"Nf3-g5!?", "Ng5"},
        {"ng5", "Ng5"},  {"bxc3", "bxc3"},     {"Bxc3", "Bxc3"},      {"B2B4", "b4"},
        {"B4", "b4"},    {"bg5", "Bg5"},       {"Bd2e3", "Be3"},      {"Rh8 +", "Rh8+"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(move_san(&position, move_of(&position, cases[i][0])).text, cases[i][1]);
}

TEST(invalid_illegal_and_ambiguous_differ) {
    Position position = position_of("4k3/P7/8/8/8/2p2N2/1P6/RN2K2R w KQ -");
    Move move;
    assert_int_equal(move_parse(&position, "hello", &move), MOVE_INVALID);
    assert_int_equal(move_parse(&position, "0000", &move), MOVE_INVALID);
    assert_int_equal(move_parse(&position, "a1a1", &move), MOVE_ILLEGAL);
    assert_int_equal(move_parse(&position, "O-O-O", &move), MOVE_ILLEGAL);
    assert_int_equal(move_parse(&position, "Bxc3", &move), MOVE_ILLEGAL);
    assert_int_equal(move_parse(&position, "c3", &move), MOVE_ILLEGAL);
    assert_int_equal(move_parse(&position, "Nd2", &move), MOVE_AMBIGUOUS);
    assert_int_equal(move_parse(&position, "a8", &move), MOVE_AMBIGUOUS);
}

TEST(impossible_positions_are_refused) {
    static const char *const cases[][2] = {
        {"8/8/8/8/8/8/8/K7 w - -", "Black has 0 kings"},
        {"k7/8/8/8/8/8/8/KP6 w - -", "pawn is on the first"},
        {"k6R/8/8/8/8/8/8/K7 w - -", "Black is in check"},
        {"kK6/8/8/8/8/8/8/8 w - -", "is in check"},
        {"k7/8/8/8/8/1n6/2n5/K7 w - -", "these checks"},
        {"k7/8/8/8/8/8/PPPPPPPP/KQQ5 w - -", "promoted pieces"},
        {"k7/8/8/8/8/8/K7 w - -", "eight ranks"},
        {"k7/8/8/8/8/8/8/K7 w", "lacks its castling"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Position position;
        g_autoptr(GError) error = NULL;
        assert_false(fen_parse(cases[i][0], &position, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

TEST(rights_that_the_board_lacks_are_dropped) {
    const char *text = "4k3/8/8/8/8/8/8/4K2R w KQkq e6 7 9 bm O-O;";
    Position position;
    unsigned repairs;
    assert_true(fen_read(&text, &position, &repairs, NULL));
    assert_int_equal(repairs, FEN_DROPPED_CASTLING | FEN_DROPPED_EN_PASSANT);
    assert_string_equal(fen_format(&position).text, "4k3/8/8/8/8/8/8/4K2R w K - 7 9");
    assert_string_equal(text, " bm O-O;");
}

static Ending state_after(const char *fen, const char *moves) {
    Position start = position_of(fen);
    g_autoptr(Game) game = game_new(&start);
    g_auto(GStrv) words = g_strsplit(moves, " ", -1);
    for (char **word = words; *word; word++)
        game_push(game, move_of(game_position(game), *word));
    return game_ending(game);
}

TEST(the_board_ends_games) {
    const char *rook = "k7/8/1K6/8/8/8/8/7R w - - 0 1";
    assert_int_equal(state_after(rook, "Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1"), ENDING_UNKNOWN);
    assert_int_equal(state_after(rook, "Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1 Ka8"), ENDING_REPETITION);
    assert_int_equal(state_after("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh2"), ENDING_FIFTY_MOVES);
    assert_int_equal(state_after("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8"), ENDING_CHECKMATE);
    assert_int_equal(state_after("k7/8/1K6/8/8/8/8/2Q5 w - -", "Qc7"), ENDING_STALEMATE);
    assert_int_equal(state_after("k1b5/8/8/8/8/8/8/KB6 w - -", ""), ENDING_DEAD_MATERIAL);
    assert_int_equal(state_after("kb6/8/8/8/8/8/8/KB6 w - -", ""), ENDING_UNKNOWN);
    assert_int_equal(state_after("kn6/8/8/8/8/8/8/KN6 w - -", ""), ENDING_UNKNOWN);
}

static int gain(const char *fen, const char *move) {
    Position position = position_of(fen);
    return exchange_gain(&position, move_of(&position, move));
}

TEST(exchanges_stop_when_they_no_longer_pay) {
    assert_int_equal(gain("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5"), 1);
    assert_int_equal(gain("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5"), -4);
    assert_int_equal(gain("4k3/8/4p3/8/8/8/8/3RK3 w - -", "Rd5"), -5);
    assert_int_equal(gain("3qk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5"), 1); // a rook behind
    assert_int_equal(gain("4k3/8/4p3/3n4/8/8/8/K2RR3 w - -", "Rxd5"), 3); // the pawn is pinned
    assert_int_equal(gain("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6"), 1);   // en passant
    assert_int_equal(gain("5k2/8/8/8/8/8/1p6/2n1R2K w - -", "Rxc1"), -2); // taken by a promotion
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft_matches_the_published_counts),
        cmocka_unit_test(notations_round_trip_in_random_games),
        cmocka_unit_test(only_generated_moves_are_legal),
        cmocka_unit_test(moves_are_read_as_people_write_them),
        cmocka_unit_test(invalid_illegal_and_ambiguous_differ),
        cmocka_unit_test(impossible_positions_are_refused),
        cmocka_unit_test(rights_that_the_board_lacks_are_dropped),
        cmocka_unit_test(the_board_ends_games),
        cmocka_unit_test(exchanges_stop_when_they_no_longer_pay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
