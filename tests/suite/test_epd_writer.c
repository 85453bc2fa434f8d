#include "support/check.h"

#include "suite/epd/writer.h"
#include "suite/load.h"

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

static void assert_rewritten(const char *text, const char *expected) {
    g_autoptr(TextFile) file = text_file_of_bytes(text, strlen(text), "my", NULL);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Suite) suite = suite_inspect(file, findings, NULL);
    char written[1024] = "";
    FILE *stream = tmpfile();
    epd_write_item(stream, suite_item(suite, 0), NULL);
    rewind(stream);
    assert_true(fread(written, 1, sizeof written - 1, stream) > 0);
    fclose(stream);
    assert_string_equal(written, expected);
}

TEST(bm_is_the_top_move_wherever_it_stands) {
    assert_rewritten(START " c0 \"d4=3, e4=9\"",
                     START " bm e4; id \"my.1\"; c0 \"d4=3, e4=9\"; "
                           "c7 \"d4 e4\"; c8 \"3 9\"; c9 \"d2d4 e2e4\";\n");
}

TEST(moves_to_find_or_avoid_need_no_table) {
    assert_rewritten(START " bm e2e4 g1f3", START " bm e4 Nf3; id \"my.1\";\n");
    assert_rewritten(START " am f3 g4", START " am f3 g4; id \"my.1\";\n");
}

TEST(a_puzzle_keeps_its_line) {
    assert_rewritten("FEN,Moves\n" START ",e2e4 e7e5 g1f3 b8c6",
                     "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - bm e5; id \"my.1\"; "
                     "pv e5 Nf3 Nc6;\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bm_is_the_top_move_wherever_it_stands),
        cmocka_unit_test(moves_to_find_or_avoid_need_no_table),
        cmocka_unit_test(a_puzzle_keeps_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
