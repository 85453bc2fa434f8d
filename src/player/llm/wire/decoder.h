// Turns the body of a 2xx response, a stream of events or plain JSON, into a Reply.
#pragma once

#include "player/llm/wire/wire.h"

typedef struct Decoder Decoder;

Decoder *decoder_new(const Wire *wire);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

// Parses JSON, and mends what a model can write but jansson refuses: broken UTF-8, a NUL, or half
// of a surrogate pair. Python's NaN, Infinity and huge integers are null. A new reference, or NULL.
json_t *decoder_load(const char *text);

// Both fail with an error of the SERVER_ERROR domain. The first is an HttpSink.
bool decoder_feed(const char *bytes, gsize size, void *decoder, GError **error);
Reply *decoder_finish(Decoder *decoder, GError **error);

// A number that grows with the reply, but not with what only keeps the connection alive.
gsize decoder_progress(const Decoder *decoder);
// What a reply that failed has cost: the server's counts so far, and the bytes that the model
// wrote.
Usage decoder_waste(Decoder *decoder, gsize *written);
