#include "support/check.h"

#include "player/llm/wire/decoder.h"

// Feeds one byte at a time. ' in `body` stands for ".
static Reply *decode(const Wire *wire, const char *body, GError **error) {
    g_autofree char *bytes = g_strdelimit(g_strdup(body), "'", '"');
    g_autoptr(Decoder) decoder = decoder_new(wire);
    for (const char *byte = bytes; *byte; byte++)
        if (!decoder_feed(byte, 1, decoder, error))
            return NULL;
    return decoder_finish(decoder, error);
}

static void assert_replay(const Reply *reply, const char *expected) {
    g_autofree char *replay = json_dumps(reply->replay, JSON_COMPACT | JSON_SORT_KEYS);
    assert_string_equal(g_strdelimit(replay, "\"", '\''), expected);
}

TEST(streams_may_use_any_line_end_comments_and_split_data) {
    g_autoptr(Reply) reply = decode(&chat_wire,
                                    "\xef\xbb\xbf: waiting\r\n\r\nid: 1\r\n"
                                    "data:{'choices':\r\ndata: [{'delta':{'content':'♘'}}]}\r\n\r\n"
                                    "data: {'choices':[{'delta':{'content':'f3'}}]}\r\r"
                                    "data: [DONE]",
                                    NULL);
    assert_string_equal(reply->text->str, "♘f3");
}

TEST(text_that_json_forbids_is_mended) {
    g_autoptr(Reply) reply =
        decode(&completions_wire,
               "\n\n{'choices':[{'text':'\\u0000\\ud83d \xff\\\\u0000\\ud83d\\ude00e4'}]}", NULL);
    assert_string_equal(reply->text->str, "�� �\\u0000😀e4");
}

TEST(unnumbered_calls_and_hidden_reasoning_tokens_are_read) {
    g_autoptr(Reply) reply =
        decode(&chat_wire,
               "data: {'choices':[{'delta':{'tool_calls':[{'id':'a','function':{'name':"
               "'submit_answer','arguments':{'answer':'e2e4'}}},{'id':'b','function':{'name':"
               "'submit_answer','arguments':'{}'}}]},'finish_reason':'stop'}],"
               "'usage':{'prompt_tokens':5,'completion_tokens':2,'total_tokens':30}}\n\n",
               NULL);
    assert_string_equal(reply->submission, "e2e4");
    assert_int_equal(reply->usage.output, 25);
}

TEST(reasoning_details_are_joined_for_replay) {
    g_autoptr(Reply) reply = decode(
        &chat_wire,
        "data: {'choices':[{'delta':{'reasoning_details':[{'type':'t','text':'a'}]}}]}\n\n"
        "data: {'choices':[{'delta':{'reasoning_details':[{'type':'t','text':'b','signature':'s'},"
        "{'type':'e','data':'x'}]},'finish_reason':'length'}]}\n\n",
        NULL);
    assert_replay(reply, "[{'content':'(no reply)','reasoning_details':[{'signature':'s','text':"
                         "'ab','type':'t'},{'data':'x','type':'e'}],'role':'assistant'}]");
}

TEST(unsigned_thinking_is_not_replayed_and_cache_tokens_add_up) {
    g_autoptr(Reply) reply =
        decode(&messages_wire,
               "{'content':[{'type':'redacted_thinking','data':'x'},{'type':'thinking','thinking':"
               "'hm','signature':''}],'stop_reason':'max_tokens','usage':{'input_tokens':1,"
               "'cache_read_input_tokens':20,'cache_creation_input_tokens':300}}",
               NULL);
    assert_replay(reply, "[{'content':[{'data':'x','type':'redacted_thinking'},{'text':'(no reply)'"
                         ",'type':'text'}],'role':'assistant'}]");
    assert_int_equal(reply->usage.input, 321);
    assert_int_equal(reply->usage.cached, 20);
}

TEST(oversized_reasoning_is_replayed_as_its_summary) {
    g_autofree char *sealed = g_strnfill((1 << 20) + 1, 'x');
    g_autofree char *body = g_strdup_printf(
        "{'output':[{'type':'reasoning','encrypted_content':'%s','summary':[{'text':'e4?'}]}]}",
        sealed);
    g_autoptr(Reply) reply = decode(&responses_wire, body, NULL);
    assert_replay(reply, "[{'content':'e4?','role':'assistant'}]");
}

TEST(failures_inside_a_200_are_told_apart) {
    const struct {
        const Wire *wire;
        const char *body;
        RequestEnd end;
    } cases[] = {
        {&chat_wire, "", SERVER_PASSING},
        {&chat_wire, "<html>gateway</html>", SERVER_PASSING},
        {&chat_wire, "{'choices':[]}", SERVER_PASSING},
        {&chat_wire, "{'choices':[{'message':{},'finish_reason':'error'}]}", SERVER_PASSING},
        {&chat_wire, "{'choices':[{'message':{},'error':{'code':502}}]}", SERVER_PASSING},
        {&chat_wire, "data: {'choices':[{'delta':{'content':'e4'}}]}\n\n", SERVER_PASSING},
        {&chat_wire, "data: {'error':{'code':402,'message':'no credit'}}\n\n", SERVER_DENIED},
        {&chat_wire, "[{'error':{'code':400,'message':'bad field'}}]", SERVER_REJECTED},
        {&chat_wire, "{'error':{'type':'exceed_context_size_error'}}", END_CONTEXT_FULL},
        {&responses_wire, "data: {'type':'error','code':'insufficient_quota'}\n\n", SERVER_DENIED},
        {&responses_wire, "{'status':'failed','output':[]}", SERVER_PASSING},
        {&responses_wire, "data: {'response':{'error':{'code':'server_error'}}}\n\n",
         SERVER_PASSING},
        {&responses_wire, "{'error':{'code':'invalid_prompt'}}", SERVER_SKIPPED},
        {&messages_wire, "event: error\ndata: overloaded\n\n", SERVER_PASSING},
        {&messages_wire, "{'choices':[{'message':{'content':'e4'}}]}", SERVER_PASSING},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(decode(cases[i].wire, cases[i].body, &error));
        if (!g_error_matches(error, SERVER_ERROR, (int)cases[i].end))
            fail_msg("%s gave the end %d", cases[i].body, error->code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streams_may_use_any_line_end_comments_and_split_data),
        cmocka_unit_test(text_that_json_forbids_is_mended),
        cmocka_unit_test(unnumbered_calls_and_hidden_reasoning_tokens_are_read),
        cmocka_unit_test(reasoning_details_are_joined_for_replay),
        cmocka_unit_test(unsigned_thinking_is_not_replayed_and_cache_tokens_add_up),
        cmocka_unit_test(oversized_reasoning_is_replayed_as_its_summary),
        cmocka_unit_test(failures_inside_a_200_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
