#include "support/check.h"

#include "base/seed.h"
#include "base/text_file.h"
#include "chess/pgn/reader.h"
#include "chess/pgn/writer.h"
#include "match/play/openings.h"

// One line for each game, or for the reason that it is bad.
static char *read_bytes(const char *bytes, size_t size) {
    TextFile *file = text_file_of_bytes(bytes, size, "f", NULL);
    g_autoptr(PgnReader) reader = pgn_reader_new(file, PGN_FOR_MOVES);
    GString *found = g_string_new(NULL);
    for (PgnStatus status = PGN_GAME; status < PGN_END;) {
        const PgnGame *game = NULL;
        g_autoptr(GError) error = NULL;
        status = pgn_reader_next(reader, &game, &error);
        g_autofree char *moves = status == PGN_GAME ? game_movetext(game->game) : NULL;
        if (moves)
            g_string_append_printf(found, "%u|%s|%s|%s\n", game->line,
                                   pgn_tag(game->tags, "white", ""), moves,
                                   result_text(game->result));
        else if (error)
            g_string_append_printf(found, "%s\n", error->message);
    }
    return g_string_free(found, FALSE);
}

static void expect(const char *text, const char *games) {
    g_autofree char *found = read_bytes(text, strlen(text));
    assert_string_equal(found, games);
}

TEST(every_spelling_gives_the_same_main_line) {
    static const char *const texts[] = {
        "1. e4 e5 2. Nf3 1-0",
        "\357\273\2771.e4 e5\r\n2.Nf3 1-0\r\n\x1a",
        "1. e4\r1... e5\r2. Nf3\r1–0\r",
        "e2e4 e7e5 g1f3 1-0 {after the end} (1. d4)",
        "1. e4 {a (comment;\n[%clk 0:01]\n% 0-1} 1... e5 ; rest { of line\n2. Nf3 1-0",
        "1. e4 (1. d4 d5 (1... Nf6 {)} 2. c4 *) 2. c4) e5 (1... -- ) 2. Nf3 1-0",
        "1. e4! $1 e5?!$14 +- 2. Nf3 +/= N ± 1-0",
        "1. e4\n%escaped 1. d4\n1. ... e5 2. ♘f3± 1-0",
        "1 e4\u00a0e5 [%clk 0:01]\n2 Nf3{x}1-0",
        "[Result \"1-0\"] [Variant \"Standard\"] 1. e4 e5 2. Nf3",
        "[Result \"1-0\"]\n[White Title \"GM\"]\n[Variant \"Standard']\n1. e4\n1. e5\n2. Nf3\n2.",
        "1.\u202fe4\u2009 1…e5\u3000 2.\u200b ♘\ufe0ef3² 1 – 0",
        "1. e2–e4, 1. … e7‑e5, 2. Ng1−f3‼ +− 1—0",
        "1) e4 – e5 2) Nf3† 1:0",
        "“1. e4 [%clk 0:01] e5 [1... c5 [1... c6]\n2. Nf3] 2. Nf3 [#] 1-0”",
        "[Result \u00a0“1–0”]\n1. e4 1. - e5\n# 2. d4\n2. Nf3\n```",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect(texts[i], "1||1. e4 e5 2. Nf3|1-0\n");
}

TEST(games_are_told_apart_without_results) {
    expect("My games (2024)\n\n[White \"a\"]\n1. e4\n[White \"b\"]\n\n1. d4 *\n1. c4 e5\n1. f4\n",
           "3|a|1. e4|*\n5|b|1. d4|*\n8||1. c4 e5|*\n9||1. f4|*\n");
    expect("[Event \"\"]\n[White \"a\"]\n\n[Event \"\"]\n1. e4 0.5-0.5",
           "1|a||*\n4||1. e4|1/2-1/2\n");
    expect("\n{only a comment}\n", "");
}

TEST(a_game_ends_at_a_null_move) {
    static const char *const spellings[] = {"--", "Z0",  "0000", "@@@@", "null", "Pass",
                                            "<>", "--!", "–",    "—",    "––"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *text =
            g_strdup_printf("1. e4 e5 2. Nf3 %s 3. Bc4 Nf6 1-0\n1. d4 d5 2. %s Nf6 *\n1. c4",
                            spellings[i], spellings[i]);
        expect(text, "1||1. e4 e5 2. Nf3|1-0\n2||1. d4 d5|*\n3||1. c4|*\n");
    }
}

TEST(a_forfeit_is_a_result_and_not_a_move) {
    static const char *const results[] = {"0-0", "0–0", "+/-", "-:+", "--+", "0F-0F", "1/2-0"};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        g_autofree char *text = g_strdup_printf("[Result \"%s\"]\n%s\n[Result \"%s\"]\n1. e4 %s",
                                                results[i], results[i], results[i], results[i]);
        expect(text, "1|||*\n3||1. e4|*\n");
    }
#define MAY_CASTLE "[FEN \"4k2r/8/8/8/8/8/8/4K2R w Kk -\"] "
    expect(MAY_CASTLE "[Result \"0-0\"] 1. 0-0 0-0", "1||1. O-O|*\n");
    expect(MAY_CASTLE "[Result \"0-0\"] 1. Kd1 0-0", "1||1. Kd1|*\n");
    expect(MAY_CASTLE "[Result \"0-0\"] 1. Kd1 0-0 0-0", "1||1. Kd1 O-O|*\n");
    expect(MAY_CASTLE "[Result \"*\"] 1. Kd1 0–0", "1||1. Kd1 O-O|*\n");
}

TEST(bare_moves_are_a_game_a_line_unless_they_are_wrapped) {
    expect("e2e4 e7e5\nClosed games\nd4 d5\n1. c4 c5\nNf3 Nf6",
           "1||1. e4 e5|*\n3||1. d4 d5|*\n4||1. c4 c5|*\n5||1. Nf3 Nf6|*\n");
    expect("e4\nd4\n", "1||1. e4|*\n2||1. d4|*\n");
    expect("e4\ne5\nNf3\n\nd4", "1||1. e4 e5 2. Nf3|*\n5||1. d4|*\n");
    expect("e2e4 e7e5 d2d4 d7d5 c2c4 c7c5 b2b4 b7b5 a2a4 a7a5\nh2h3 1-0",
           "1||1. e4 e5 2. d4 d5 3. c4 c5 4. b4 b5 5. a4 a5 6. h3|1-0\n");
    expect("e4 e5\nd2d9 d7d5\nc4", "1||1. e4 e5|*\nf:2: 'd2d9' is not a move\n3||1. c4|*\n");
}

TEST(games_without_moves_are_told_apart_by_their_tags) {
    expect("[White \"a\"]\n\n[White \"b\"]\n\n[Event \"\"]\ne4", "1|a||*\n3|b||*\n5||1. e4|*\n");
    expect("[Event \"\"]\n\n[White \"a\"]\n\n[Black \"\"]\n\ne4", "1|a|1. e4|*\n");
    expect("[White \"a\"]\n[White \"b – c\"]\ne4", "1|b – c|1. e4|*\n");
}

TEST(moves_given_alone_are_all_played_or_refused) {
    static const char *const refused[] = {"e4 * e5", "e4 -- d4", "e4 [Event \"\"] e5", "x e4"};
    Position initial = position_initial();
    g_autoptr(Game) game = game_new(&initial);
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_false(pgn_play_moves(game, refused[i], NULL));
    assert_true(pgn_play_moves(game, "1. e4, e5\nNf3 *", NULL));
    assert_int_equal(game_plies(game), 3);
}

TEST(tags_are_unescaped_and_set_up_positions) {
    expect("[White \"a \\\"b\\\" \\\\\"]\n*\n[white \"c \"d\" e\" ]\n*",
           "1|a \"b\" \\||*\n3|c \"d\" e||*\n");
    expect("[FEN “8/P7/8/8/8/8/8/k3K3\u00a0w – –”] a8(Q)+ ½–½", "1||1. a8=Q+|1/2-1/2\n");
    expect("[FEN \"k7/p6P/8/1P6/8/8/8/4K2R b K -\"] a5 bxa6 e. p. Ka7 O – O Ka8 h8 = R+",
           "1||1... a5 2. bxa6 Ka7 3. O-O Ka8 4. h8=R+|*\n");
    expect("[FEN \"r3k3/8/8/8/8/8/8/4K2R b Kq - 3 12\"]\n12... 0-0-0 13. O-O *",
           "1||12... O-O-O 13. O-O|*\n");
}

TEST(a_bad_game_is_named_and_the_next_is_read) {
    static const char *const cases[][2] = {
        {"1. e4 e5\n2. Ke3 Nf6 1-0", "f:3: 'Ke3' is illegal"},
        {"1. e4 e5 1. d4", "f:2: the moves start again at 1"},
        {"1. e4 e5 2. 0-0", "f:2: '0-0' is illegal"},
        {"1. e4 e5 0-0", "f:2: '0-0' is illegal"},
        {"1. e4 \x81 e5", "f:2: '\ufffd' is not UTF-8"},
        {"[Variant “Chess960”]\n1. e4 *", "f:2: only standard chess"},
        {"[Variant Atomic]\n1. e4 *", "f:2: only standard chess"},
        {"1. e4 {open\n e5 *", "f:2: this comment is never closed"},
        {"1. e4\n(1. d4 *", "f:3: this variation is never closed"},
        {"1. e4 ) e5 *", "f:2: this ) closes no"},
        {"[FEN \"8/8/8/8/8/8/8/8 w - -\"]\n1. e4 *", "f:2: "},
        {"[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -]\n1. e4 *", "f:2: the FEN tag lacks"},
        {"[Variant \"Atomic\"]\n1. e4 *", "f:2: only standard chess"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("[Event \"a\"]\n%s\n\n[Event \"b\"]\n1. d4 0-1\n", cases[i][0]);
        g_autofree char *found = read_bytes(text, strlen(text));
        assert_true(g_str_has_prefix(found, cases[i][1]));
        assert_true(g_str_has_suffix(found, "||1. d4|0-1\n"));
    }
}

static void expect_refusal(const char *start, const char *repeated, int times, const char *cause) {
    g_autoptr(GString) text = g_string_new(start);
    while (times-- > 0)
        g_string_append(text, repeated);
    g_autofree char *found = read_bytes(text->str, text->len);
    assert_contains(found, cause);
}

TEST(limits_are_refused) {
    expect_refusal("1. ", "Nf3 Nf6 Ng1 Ng8\n", PGN_MAX_PLIES / 4 + 1, "longer than 10,000 moves");
    expect_refusal("{", "12345678", LINE_MAX_BYTES / 8, "f:1: the line is longer");
    expect_refusal("", "[Round \"1234\"]\n", PGN_MAX_TAG_BYTES / 8, "MiB of tags");
    expect_refusal("1. e4 ", "(", 1000000, "never closed");
}

TEST(line_ends_across_chunks_count_once) {
    g_autoptr(GString) text = g_string_new(" ");
    for (int line = 1; line < 100000; line++)
        g_string_append(text, "\r\n");
    expect(g_string_append(text, "1. e4")->str, "100000||1. e4|*\n");
}

TEST(written_games_read_back_whatever_the_names) {
    Position initial = position_initial();
    for (guint64 seed = 0; seed < 40; seed++) {
        g_autoptr(Game) lead_in = game_new(&initial);
        opening_add_random(lead_in, seed % 4, seed);
        g_autoptr(Game) game = game_new(game_position(lead_in));
        opening_add_random(game, 150, seed_derive(seed, 1));
        g_autoptr(PlayedGame) played = played_new(game);
        played->result = RESULT_BLACK_WINS;
        played->ending = ENDING_FORFEIT;
        played->detail = g_strdup("} 1-0\n[Event \"x\"]");
        g_array_index(played->notes, MoveNote, 1) = (MoveNote){true, -5, 7, 1050};
        g_autoptr(GHashTable) read_tags = NULL;
        g_autofree char *text = pgn_format(played, &(PgnTags){.white = "a\"]\n[b \\"}, true);
        assert_contains(text, "{-0.05/7 1.050s}");
        g_autoptr(Game) again = pgn_parse(text, "f", &initial, &read_tags, NULL);
        g_autofree char *moves = game_movetext(game), *moves_again = game_movetext(again);
        assert_string_equal(moves, moves_again);
        assert_string_equal(pgn_tag(read_tags, "white", ""), "a\"] [b \\");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_main_line),
        cmocka_unit_test(games_are_told_apart_without_results),
        cmocka_unit_test(a_game_ends_at_a_null_move),
        cmocka_unit_test(a_forfeit_is_a_result_and_not_a_move),
        cmocka_unit_test(bare_moves_are_a_game_a_line_unless_they_are_wrapped),
        cmocka_unit_test(games_without_moves_are_told_apart_by_their_tags),
        cmocka_unit_test(moves_given_alone_are_all_played_or_refused),
        cmocka_unit_test(tags_are_unescaped_and_set_up_positions),
        cmocka_unit_test(a_bad_game_is_named_and_the_next_is_read),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(line_ends_across_chunks_count_once),
        cmocka_unit_test(written_games_read_back_whatever_the_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
