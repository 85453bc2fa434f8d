// Reads the input as a server's response in each wire format, and as a model's words.
#include "chess/notation.h"
#include "player/llm/reading/extract.h"
#include "player/llm/wire/decoder.h"

#include <stdint.h>

static Reply *decode(const Wire *wire, const char *bytes, size_t size, size_t cut) {
    g_autoptr(Decoder) decoder = decoder_new(wire);
    g_autoptr(GError) error = NULL;
    bool fed = decoder_feed(bytes, cut, decoder, &error) &&
               decoder_feed(bytes + cut, size - cut, decoder, &error);
    Reply *reply = fed ? decoder_finish(decoder, &error) : NULL;
    g_assert(!reply != !error);
    return reply;
}

// Where the network cuts a response must not matter, and any reply must be fit to send back.
static void check_wire(const Wire *wire, const char *bytes, size_t size) {
    g_autoptr(Reply) whole = decode(wire, bytes, size, 0);
    g_autoptr(Reply) halves = decode(wire, bytes, size, size / 2);
    g_assert(!whole == !halves);
    if (!whole)
        return;
    g_assert(g_string_equal(whole->text, halves->text));
    g_assert(whole->usage.input >= 0 && whole->usage.output >= 0);
    Ask ask = {"model", .messages = whole->replay, 16, "max_tokens", .tool = TOOL_OFFERED};
    g_autoptr(json_t) request = wire_request(wire, &ask);
    g_autofree char *text = json_dumps(request, 0);
    g_assert(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Wire *const wires[] = {&chat_wire, &completions_wire, &responses_wire, &messages_wire};
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++)
        check_wire(wires[i], (const char *)data, size);

    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    Position start = position_initial();
    g_autoptr(Game) game = game_new(&start);
    g_free(extract_answer(game, text, TEXT_WHOLE));
    Move first;
    g_assert(move_read(&start, "e4", &first, NULL));
    game_push(game, first); // a reply may repeat the game's moves
    g_free(extract_answer(game, text, TEXT_WHOLE));
    g_free(extract_continuation(game, text));
    g_free(extract_submission(text));
    return 0;
}
