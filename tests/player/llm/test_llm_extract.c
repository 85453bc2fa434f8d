#include "support/check.h"

#include "player/llm/reading/extract.h"

typedef struct {
    const char *reply;
    const char *move; // as written; NULL when the reply names no one move
} Case;

static const Case labelled[] = {
    {"Final answer: Nf3", "Nf3"},
    {"FINAL ANSWER: E2E4", "E2E4"},
    {"**Final answer:** Nf3", "Nf3"},
    {"**Final Answer**: **Bxf7+**", "Bxf7"},
    {"### Final answer\n\n`e2e4`", "e2e4"},
    {"Final answer:\r\n```text\r\nNf3\r\n```", "Nf3"},
    {"Final answer: 12... Qxd5!?", "Qxd5"},
    {"Final answer: ...Rad8", "Rad8"},
    {"Final answer: 1.e4", "e4"},
    {"Final answer: Nf3 (g1f3)", "Nf3"},
    {"Final answer: O-O-O", "O-O-O"},
    {"Final answer: 0–0", "0-0"},
    {"Final answer: exd8=Q#", "exd8=Q"},
    {"Final answer: e7e8q", "e7e8q"},
    {"Final answer: Ng1-f3", "Ng1-f3"},
    {"Final answer: ♘f3", "Nf3"},
    {"Final answer: knight to f3", "Nf3"},
    {"Final answer: the rook on a1 takes the pawn on a7", "Ra1a7"},
    {"Final answer: Knight f3", "Nf3"},
    {"Final answer: The knight moves to f3", "Nf3"},
    {"Final answer: N c3", "Nc3"},
    {"Final answer: Knight-c3", "Nc3"},
    {"Final answer: $\\text{N}c3$", "Nc3"},
    {"Final answer: $N_{c3}$", "Nc3"},
    {"Final answer: **B**b3", "Bb3"},
    {"Final answer: retreat the bishop, b3", "Bb3"},
    {"Final answer: N x e5", "Nxe5"},
    {"Final answer: knight x e5", "Ne5"},
    {"Final answer: $B \\times b5$", "Bxb5"},
    {"Final answer: Ba4 - b3", "Ba4-b3"},
    {"[Reasoning]\nThe centre matters.\nFinal answer: e4", "e4"},
    {"Final answer: Bb3\n\nBlack's best answer: Nf6", "Bb3"},
    {"Final answer: e2 e4", "e2 e4"},
    {"Final answer: e4 e5", "e4"},
    {"Final answer: Nf3\n\nIf Black replies d5, my answer is g3.", "Nf3"},
    {"Final answer: e2 → e4", "e2e4"},
    {"Final answer: castle kingside", "O-O"},
    {"Final answer：\xc2\xa0Nf3", "Nf3"},
    {"The final answer is $\\boxed{\\text{Nf3}}$.", "Nf3"},
    {"I looked at e4 and d4.\nAnswer: c4", "c4"},
    {"<answer>d4</answer> since e4 is too sharp", "d4"},
    {"{\"reasoning\": \"the best move is e4? no\", \"move\": \"Nf3\"}", "Nf3"},
    {"```json\n{\"best_move\": \"g1f3\", \"second\": \"e2e4\"}\n```", "g1f3"},
    {"{\"from\": \"e7\", \"to\": \"e8\", \"promotion\": \"n\"}", "e7e8n"},
    {"e4 is legal and good. Final answer: Qh5", "Qh5"},
    {"Final answer: e4\nFinal answer: d4", "d4"},
    {"Final answer: Nf3. Black's best move is d5, and then I play g3.", "Nf3"},
    {"Answer: e4. Wait, that drops a pawn. I'll play d4 instead.", "d4"},
    {"Final answer: e4\nThis is actually the most popular; d4 is next.", "e4"},
    {"I play e4? Final answer: having weighed it all, Nf3", "Nf3"},
    {"The best move is e4. Final answer: Nf9", NULL},
    {"I like e4. Final answer: none", NULL},
    {"Final answer: Nf3 or e4", NULL},
    {"Final answer: I resign", "resign"},
    {"Final answer: Resigns", "resign"},
    {"Final Decision: e4", "e4"},
    {"d4 is calm.\n### ✅ Final Choice\n**e4**\nIt frees the bishop.", "e4"},
    {"d4 is best in blitz.\nmake_move e2e4", "e2e4"},
    {"bestmove e2e4 ponder e7e5", "e2e4"},
    {"submit_answer(\"g1f3\")", "g1f3"},
    {"d4 is calm. <final_answer>e4</final_answer>", "e4"},
    {"Final answer: e4\nThe final answer is good; d4 can follow.", "e4"},
    {"Final answer: e4\nWith this final answer, Nf3 and Bc4 develop quickly.", "e4"},
    {"I prefer d4. But e4 cramps the opponent, so my final answer is e4.", "e4"},
    {"I prefer d4 if it is blitz - Final answer: e4", "e4"},
    {"{\"why\": \"my final choice is to stop e5\", \"move\": \"d4\", \"pv\": \"d4 d5\"}", "d4"},
    {"Final answer: 🎯e4", "e4"},
    {"Final answer: exf6e.p", "exf6"},
    {"Final answer: exf6ep", "exf6"},
    {"Final answer: exf6+ (e.p.)", "exf6"},
    {"Final answer: e4 takes d5", "e4xd5"},
    {"Final answer: the g1 knight to f3", "Ng1f3"},
    {"Final answer: e4 is the most active move.", "e4"},
    {"Final answer: e4, e5, Nf3", "e4"},
    {"Final answer: e4\nThis final answer is solid, and d4 can follow.", "e4"},
    {"Final answer: e4\nWhy that is my final answer: d4 can follow.", "e4"},
    {"Final answer: e4\nMy final answer is based on the centre. Later d4 can follow.", "e4"},
    {"Final answer: e4\n\nFinal answer: d4 can follow, as I said.", "e4"},
    {"Final answer: e4\nIf it were blitz, my final answer would be d4.", "e4"},
    {"Final answer: e4\nHmm, my final answer is d4 after all.", "d4"},
    {"Final answer: e4\nExpected reply:\ne5", "e4"},
    {"Final answer: e4\nNext I will play Nf3.", "e4"},
    {"Final answer: Nf3\n```\ng1f3\n```", "Nf3"},
    {"{\"best_move\": \"e4\", \"others\": [{\"move\": \"d4\"}]}", "e4"},
    {"I must write e.g. 'make_move e2e4'.", NULL},
    {"{\"candidates\": [{\"move\": \"e4\"}, {\"move\": \"d4\"}]}", NULL},
    {"Final answer: e4\nFinal answer: none", NULL},
    {"Final answer: e4\nWait, that drops a pawn.", NULL},
    {"Final answer: e4\nHowever, the best move is d4.", NULL},
    {"Final answer: Nf3\n```\nb1c3\n```", NULL},
    {"Final answer: Nf3 (b1c3)", NULL},
    {"Final answer: e4, d4", NULL},
    {"Final answer: e4 (or maybe d4)", NULL},
    {"Final answer: Кf3", NULL},
};

static const Case unlabelled[] = {
    {"Nf3", "Nf3"},
    {"  e2e4\n", "e2e4"},
    {"nf3.", "nf3"},
    {"\"Qxh7#\"", "Qxh7"},
    {"1. e4", "e4"},
    {"1. e4 e5 2. Nf3 Nc6", "e4"},
    {"23...Rxe1+", "Rxe1"},
    {"```\nd4\n```", "d4"},
    {"Move: Nc3", "Nc3"},
    {"Nf3 develops a piece and controls e5.", "Nf3"},
    {"**Nf3**\n\nAfter d5 White goes on with g3 and Bg2.", "Nf3"},
    {"Both e4 and d4 take the centre.\n\nc4", "c4"},
    {"The best move is **Nf3**, which prepares d4.", "Nf3"},
    {"The best move for White in this position is:\n\n1. d4", "d4"},
    {"I considered e4 and c4, but I'll go with d4.", "d4"},
    {"I’d play Nf3 here. If d5, I play g3.", "Nf3"},
    {"I play e4. Black's best move is c5.", "e4"},
    {"After careful analysis, I choose Nf3 over e4.", "Nf3"},
    {"At first I thought the best move is e4. However, d4 is better.", "d4"},
    {"e4 is tempting, but Nf3 is the best move.", "Nf3"},
    {"The best move is d4. The second best move is e4.", "d4"},
    {"Candidates:\n- e4\n- d4\n\nMy move: d4", "d4"},
    {"Against e5 ideas the right approach is **c4**, eyeing d5.", "c4"},
    {"White attacks the pawn on e5 with Nf3.", "Nf3"},
    {"Push the pawn from e2 to e4.", "e2e4"},
    {"In rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1 go c5", "c5"},
    {"e4. That is my final answer.", "e4"},
    {"1. e4 is too loose. I recommend playing 1. d4.", "d4"},
    {"e4 looks natural, but d4 is stronger.", "d4"},
    {"e4 was my first idea. In the end, d4.", "d4"},
    {"The best move is not e4 but d4.", "d4"},
    {"The answer is c4, as e4 drops a pawn.", "c4"},
    {"e4 is natural. There is also d4.", NULL},
    {"I resign.", "resign"},
    {"I will not resign. Nf3", "Nf3"},
    {"<think>Final answer: e4? No.</think>d4", "d4"},
    {"maybe e4, I play e4</think>\nd4", "d4"},
    {"<THINKING>e4</THINKING> c4 <think>or d4</think>", "c4"},
    {"<think>The best move is e4", NULL},
    {"", NULL},
    {"I cannot play chess.", NULL},
    {"I considered Nf3.", NULL},
    {"I would not play e4.", NULL},
    {"Nf3 is a blunder.", NULL},
    {"e4 or d4", NULL},
    {"Options:\n- e4\n- d4", NULL},
    {"1. e4\n2. d4\n3. c4", NULL},
    {"There are e4, d4 and c4.", NULL},
    {"The e4 square is weak, like the king on g1.", NULL},
    {"**1. e4** is sharp.\n**2. d4** is calm.\n```\nd4\n```", "d4"},
    {"**1. e4**\nSharp.\n**2. d4**\nCalm.\n\n```text\nd4\n```\n", "d4"},
    {"### e4\nSharp.\n### d4\nCalm.\n\nI settle on:\n```\ne4\n```\nIt is sharp.", "e4"},
    {"1. d4 is calm.\n2. c4 is slow.\nOverall e4 seems best.", "e4"},
    {"d4 is better than c4. Overall, **e4** appears to be the strongest.", "e4"},
    {"After weighing d4 and c4, e4 looks like the best option.", "e4"},
    {"exf6e.p", "exf6"},
    {"<think>c4?</think>e4<think>Final answer: d4", "e4"},
    {"<think>e4 or d4</think>\n<think>I play d4.\nFinal answer: d4", NULL},
    {"<think>e4</think><think>so <reasoning>c4</reasoning> I play d4", NULL},
    {"◁think▷Final answer: d4◁/think▷e4", "e4"},
    {"**1. e4** is sharp.\n**2. d4** is calm.", NULL},
    {"1. e4 - sharp\n2. d4 - calm", NULL},
    {"e4 is better than d4. But the best move is to develop a knight.", NULL},
    {"Develop a knight, preparing e4.", NULL},
    {"Black is weak on **e5**.", NULL},
    {"I would play e4, but it drops a pawn.", NULL},
    {"I don't think the best move is e4.", NULL},
    {"The best move is e4. d4 is better for beginners.", NULL},
    {"The most solid move is d4.\n\nHowever, e4 fights harder for the centre.", NULL},
    {"Option A:\n```\nd4\n```\nOption B:\n```\ne4\n```", NULL},
    {"The fastest mate is:\n1. Qh5 Ke7\n2. Qxe5#", NULL},
    {"The knight on f3 is best.", NULL},
    {"The worst move is f3.", NULL},
    {"Should I play e4?", NULL},
    {"I play e4. No, that is too loose.", NULL},
    {"A move to avoid:\n```\nf3\n```", NULL},
};

static const Case continuations[] = {
    {" e4 e5 2. Nf3", "e4"},
    {"Nf3", "Nf3"},
    {"\n12... O-O 13. Re1", "O-O"},
    {" 0-0 1-0", "0-0"},
    {" {better is d4} Qh9 e4", "e4"},
    {" Qxf7# 1-0", "Qxf7"},
    {" 1-0\n\n1. e4", "resign"},
    {" 0-1", "resign"},
    {" 1/2-1/2", "resign"},
    {" and so on", NULL},
    {"1k1r4/4bp2/p1q1pnr1/6B1/Npp", NULL},
};

static void check(const Case *one, char *found) {
    if (g_strcmp0(found, one->move) != 0)
        fail_msg("'%s' gave %s", one->reply, found ? found : "nothing");
    g_free(found);
}

static Game *game_after(const char *moves) {
    Position start = position_initial();
    Game *game = game_new(&start);
    g_auto(GStrv) each = g_strsplit(moves, " ", -1);
    for (char **move = each; *move; move++)
        game_push(game, move_of(game_position(game), *move));
    return game;
}

static void check_in(const Game *game, const Case *cases, size_t count, TextEnd end) {
    for (size_t i = 0; i < count; i++)
        check(&cases[i], extract_answer(game, cases[i].reply, end));
}

static void check_answers(const Case *cases, size_t count, TextEnd end) {
    g_autoptr(Game) game = game_after("");
    check_in(game, cases, count, end);
}

TEST(a_labelled_answer_counts) {
    check_answers(labelled, G_N_ELEMENTS(labelled), TEXT_WHOLE);
}

TEST(without_a_label_the_stated_move_counts) {
    check_answers(unlabelled, G_N_ELEMENTS(unlabelled), TEXT_WHOLE);
}

static void check_far_apart(const Game *game, const char *start, const Case *last) {
    g_autoptr(GString) reply = g_string_new(start);
    while (reply->len < 5000)
        g_string_append(reply, "\nThe centre matters.\n");
    check(last, extract_answer(game, g_string_append(reply, last->reply)->str, TEXT_WHOLE));
}

TEST(a_long_reply_is_read_as_a_short_one_is) {
    g_autoptr(Game) start = game_after(""), game = game_after("e4 e5 Nf3");
    for (size_t i = 0; i < G_N_ELEMENTS(labelled); i++)
        check_far_apart(start, "", &labelled[i]);
    check_far_apart(start, "Final answer: e4", &(Case){"", "e4"});
    check_far_apart(start, "Final answer: e4", &(Case){"Final answer: d4", "d4"});
    check_far_apart(start, "Final answer: e4", &(Case){"{\"move\": \"d4\"}", NULL});
    check_far_apart(start, "Final answer: e4", &(Case){"I play d4.", NULL});
    check_far_apart(game, "", &(Case){"Final answer: Nf3", "Nf3"});
    check_far_apart(game, "What about d5?", &(Case){"Final answer: Nf3", NULL});
}

TEST(a_cut_off_reply_needs_a_label) {
    const Case cases[] = {
        {"The best move is e4, unless", NULL},
        {"Final answer: e4 as it", "e4"},
        {"Final answer: e4. Wait, I play d4", NULL},
        {"Final answer: O-O", NULL},
    };
    check_answers(cases, G_N_ELEMENTS(cases), TEXT_CUT);
}

TEST(a_completions_first_move_counts) {
    g_autoptr(Game) game = game_after("");
    for (size_t i = 0; i < G_N_ELEMENTS(continuations); i++)
        check(&continuations[i], extract_continuation(game, continuations[i].reply));
}

TEST(an_echo_of_the_game_is_skipped) {
    g_autoptr(Game) game = game_after("e4 e5 Nf3 Nc6");
    const Case cases[] = {
        {"1. e4 e5 2. Nf3 Nc6 3. Bb5", "Bb5"},
        {"1. e4 e5\n2. Nf3 Nc6\n3. Bb5", "Bb5"},
        {"1. e4\r\n1... e5\r\n2. Nf3\r\n2... Nc6\r\n3. d4", "d4"},
        {"1.e4 e5 2.\nNf3! Nc6 *\n\n**3. Bb5**", "Bb5"},
        {"```pgn\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 a6\n4. Ba4\n```", "Bb5"},
        {"e2e4 e7e5 g1f3 b8c6 f1b5", "f1b5"},
        {"Final answer: 1. e4 e5 2. Nf3 Nc6 3. Bb5", "Bb5"},
        {"After 1. e4 e5 2. Nf3 Nc6, the best move is Bb5.", "Bb5"},
        {"1. e4 e5\n2. Nf3 Nc6", NULL},
        {"1. e4 e5\n2. Nc3 Nf6\n3. d4", NULL},
        {"1. e4 e5 2. Nf3 Nc6\n\n1. Bb5\n2. Bc4", NULL},
    };
    check_in(game, cases, G_N_ELEMENTS(cases), TEXT_WHOLE);
    const Case completions[] = {{"1. e4 e5 2. Nf3 Nc6 3. d4", "d4"}, {"1. e4 e5 2. Nf3", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(completions); i++)
        check(&completions[i], extract_continuation(game, completions[i].reply));
}

TEST(the_opponents_last_move_is_skipped_with_or_without_the_game) {
    g_autoptr(Game) game = game_after("e4 e5 Nf3");
    g_autoptr(Game) position_only = game_new(game_position(game));
    const Case cases[] = {
        {"2. Nf3 Nc6", "Nc6"},
        {"Nf3 Nc6", "Nc6"},
        {"2. Nf3\n2... Nc6", "Nc6"},
        {"g1f3\nb8c6", "b8c6"},
        {"Final answer: 2. Nf3 Nc6", "Nc6"},
        {"White: Nf3\nBlack: Nc6", "Nc6"},
        {"You played **Nf3**. I reply with Nc6.", "Nc6"},
        {"Final answer: Nf3", "Nf3"},
        {"Final answer: Bb5 a6", "Bb5"},
    };
    check_in(game, cases, G_N_ELEMENTS(cases), TEXT_WHOLE);
    check_in(position_only, cases, G_N_ELEMENTS(cases), TEXT_WHOLE);
}

TEST(a_recapture_is_no_echo) {
    g_autoptr(Game) game = game_after("e4 e5 Nf3 Nc6 d4 Qf6 a3 exd4 Nxd4");
    const Case cases[] = {
        {"Nxd4", "Nxd4"},         {"Nxd4 6. c3", "Nxd4"},
        {"5... Nxd4", "Nxd4"},    {"I play Nxd4, and c3 can follow.", "Nxd4"},
        {"5. Nxd4 Qxd4", "Qxd4"}, {"5. Nxd4", NULL},
    };
    check_in(game, cases, G_N_ELEMENTS(cases), TEXT_WHOLE);
}

TEST(the_first_written_call_is_the_submission) {
    const Case call = {"d4? submit_answer(answer=e2e4) submit_answer(d2d4)", "e2e4"};
    const Case unfinished = {"submit_answer(e2e", NULL};
    check(&call, extract_submission(call.reply));
    check(&unfinished, extract_submission(unfinished.reply));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_labelled_answer_counts),
        cmocka_unit_test(without_a_label_the_stated_move_counts),
        cmocka_unit_test(a_long_reply_is_read_as_a_short_one_is),
        cmocka_unit_test(a_cut_off_reply_needs_a_label),
        cmocka_unit_test(a_completions_first_move_counts),
        cmocka_unit_test(an_echo_of_the_game_is_skipped),
        cmocka_unit_test(the_opponents_last_move_is_skipped_with_or_without_the_game),
        cmocka_unit_test(a_recapture_is_no_echo),
        cmocka_unit_test(the_first_written_call_is_the_submission),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
