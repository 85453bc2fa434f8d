#include "player/llm/wire/decoder.h"

#include "base/pattern.h"
#include "player/llm/wire/server_error.h"
#include "player/llm/wire/sse.h"

struct Decoder {
    const Wire *wire;
    Assembly *assembly;
    Sse *stream;    // once the first byte has shown a stream
    GString *plain; // or JSON
    bool done;      // the stream has said [DONE]
};

Decoder *decoder_new(const Wire *wire) {
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){wire, assembly_new()};
    return decoder;
}

void decoder_free(Decoder *decoder) {
    if (!decoder)
        return;
    assembly_free(decoder->assembly);
    sse_free(decoder->stream);
    if (decoder->plain)
        g_string_free(decoder->plain, TRUE);
    g_free(decoder);
}

json_t *decoder_load(const char *text) {
    static Pattern refused = {"(?:\\\\\\\\|\\\\ud[89ab]..\\\\ud[c-f]..)(*SKIP)(*FAIL)|"
                              "\\\\u(?:0000|d[89a-f]..)"};
    static Pattern unbounded = {"\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)|(?<![\\w.+-])(?-i)"
                                "(?:NaN|-?Infinity|-?\\d{19,}+(?![.eE]))"};
    json_t *document = json_loads(text, 0, NULL);
    if (document)
        return document;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) mended = g_string_new(valid);
    pattern_replace(&refused, mended, "\\ufffd");
    pattern_replace(&unbounded, mended, "null");
    return json_loads(mended->str, 0, NULL);
}

static bool check(json_t *document, const char *text, bool is_error, GError **error) {
    if (is_error || server_error_find(document))
        server_error_set(error, 200, document, text);
    else if (!document)
        g_set_error(error, SERVER_ERROR, SERVER_PASSING, "the reply is not JSON: %s", text);
    else
        return true;
    return false;
}

static bool take_event(const char *name, const char *payload, void *data, GError **error) {
    Decoder *decoder = data;
    decoder->done |= g_str_has_prefix(payload, "[DONE]");
    if (decoder->done || !*payload || g_str_equal(name, "ping"))
        return true;
    g_autoptr(json_t) event = decoder_load(payload);
    bool is_sound = check(event, payload, g_str_equal(name, "error"), error);
    // An error too may tell what was billed.
    decoder->wire->fold(decoder->assembly, field_text(event, "type", name), event);
    return is_sound;
}

bool decoder_feed(const char *bytes, gsize size, void *data, GError **error) {
    Decoder *decoder = data;
    while (size && !decoder->stream && !decoder->plain) {
        if (*bytes == '{' || *bytes == '[' || *bytes == '<') {
            decoder->plain = g_string_new(NULL);
        } else if (g_ascii_isgraph(*bytes)) {
            decoder->stream = sse_new(take_event, decoder);
        } else { // a byte-order mark, or blanks that kept the connection alive
            bytes++;
            size--;
        }
    }
    gsize held = 0;
    if (decoder->plain)
        held = g_string_append_len(decoder->plain, bytes, (gssize)size)->len;
    if (decoder->stream) {
        if (!sse_feed(decoder->stream, bytes, size, error))
            return false;
        held = MAX(sse_pending(decoder->stream), decoder->assembly->bytes);
    }
    if (held > ASSEMBLY_MAX_BYTES)
        g_set_error(error, SERVER_ERROR, SERVER_SKIPPED,
                    "the reply is over the limit of %d MiB; set --max-tokens",
                    ASSEMBLY_MAX_BYTES >> 20);
    return held <= ASSEMBLY_MAX_BYTES;
}

static bool finish_stream(Decoder *decoder, GError **error) {
    if (decoder->stream && !sse_feed(decoder->stream, "\n\n", 2, error))
        return false;
    // Only the formats with choices end in [DONE], and some servers give them no finish reason.
    bool says_done = decoder->done && field_has(decoder->assembly->document, "choices");
    if (!decoder->assembly->complete && !says_done) {
        g_set_error(error, SERVER_ERROR, SERVER_PASSING, "the reply ended early");
        return false;
    }
    assembly_finish(decoder->assembly);
    return true;
}

static bool finish_plain(Decoder *decoder, GError **error) {
    g_autoptr(json_t) document = decoder_load(decoder->plain->str);
    json_object_update(decoder->assembly->document, document);
    return check(document, decoder->plain->str, false, error);
}

Reply *decoder_finish(Decoder *decoder, GError **error) {
    if (!(decoder->plain ? finish_plain : finish_stream)(decoder, error))
        return NULL;
    json_t *document = decoder->assembly->document;
    g_autoptr(Reply) reply = reply_new();
    const char *end = decoder->wire->read(document, reply);
    if (!end) {
        g_autofree char *shown = json_dumps(document, JSON_COMPACT);
        g_set_error(error, SERVER_ERROR, SERVER_PASSING,
                    "this is no finished reply of --api %s: %s", decoder->wire->name, shown);
        return NULL;
    }
    RequestEnd meaning = request_end_named(end);
    if (meaning >= SERVER_PASSING) {
        g_set_error(error, SERVER_ERROR, (int)meaning, "the server ended the reply with %s%s",
                    *end ? "the reason " : "no reason", end);
        return NULL;
    }
    if (meaning != END_NORMAL) // a refusal in the text ends normally
        reply->ending = meaning;
    reply->version = wire_version(document);
    return g_steal_pointer(&reply);
}

gsize decoder_progress(const Decoder *decoder) {
    return decoder->assembly->bytes + decoder->assembly->passed +
           (decoder->plain ? decoder->plain->len : 0);
}

Usage decoder_waste(Decoder *decoder, gsize *written) {
    g_autoptr(Reply) reply = reply_new();
    assembly_finish(decoder->assembly);
    decoder->wire->read(decoder->assembly->document, reply);
    *written = MAX(reply_bytes(reply), decoder->assembly->passed);
    return reply->usage;
}
