#include "player/llm/wire/decoder.h"

#include "base/pattern.h"

struct Decoder {
    const Wire *wire;
    Assembly *assembly;
    enum { BODY_UNKNOWN, BODY_PLAIN, BODY_EVENTS } body; // as its first byte shows
    GString *payload;     // a plain body, or the data of the event so far
    GString *name, *line; // of that event
    bool after_return;    // the last byte was a CR, so a LF ends no further line
    bool done;            // the stream has said [DONE]
};

Decoder *decoder_new(const Wire *wire) {
    Decoder *decoder = g_new(Decoder, 1);
    *decoder = (Decoder){wire,
                         assembly_new(),
                         BODY_UNKNOWN,
                         g_string_new(NULL),
                         g_string_new(NULL),
                         g_string_new(NULL)};
    return decoder;
}

void decoder_free(Decoder *decoder) {
    assembly_free(decoder->assembly);
    g_string_free(decoder->payload, TRUE);
    g_string_free(decoder->name, TRUE);
    g_string_free(decoder->line, TRUE);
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

static bool take_event(Decoder *decoder, const char *name, const char *payload, GError **error) {
    decoder->done |= g_str_has_prefix(payload, "[DONE]");
    if (decoder->done || !*payload || g_str_equal(name, "ping"))
        return true;
    g_autoptr(json_t) event = decoder_load(payload);
    bool is_sound = check(event, payload, g_str_equal(name, "error"), error);
    // An error too may tell what was billed.
    decoder->wire->fold(decoder->assembly, field_text(event, "type", name), event);
    return is_sound;
}

static const char *value_of(const char *line, const char *field) {
    if (!g_str_has_prefix(line, field))
        return NULL;
    const char *value = line + strlen(field);
    return value + (*value == ' ');
}

static bool end_event(Decoder *decoder, GError **error) {
    bool ok = true;
    if (decoder->payload->len) {
        g_string_truncate(decoder->payload, decoder->payload->len - 1);
        ok = take_event(decoder, decoder->name->str, decoder->payload->str, error);
    }
    g_string_truncate(decoder->name, 0);
    g_string_truncate(decoder->payload, 0);
    return ok;
}

static bool end_line(Decoder *decoder, GError **error) {
    if (!decoder->line->len)
        return end_event(decoder, error);
    const char *payload = value_of(decoder->line->str, "data:");
    const char *name = value_of(decoder->line->str, "event:");
    if (payload)
        g_string_append_c(g_string_append(decoder->payload, payload), '\n');
    if (name)
        g_string_assign(decoder->name, name);
    g_string_truncate(decoder->line, 0);
    return true;
}

// Server-sent events, which may arrive in pieces of any size.
static bool feed_events(Decoder *decoder, const char *bytes, gsize size, GError **error) {
    for (gsize i = 0; i < size; i++) {
        char byte = bytes[i];
        bool ends_line = byte == '\r' || (byte == '\n' && !decoder->after_return);
        decoder->after_return = byte == '\r';
        if (ends_line && !end_line(decoder, error))
            return false;
        if (byte != '\r' && byte != '\n')
            g_string_append_c(decoder->line, byte);
    }
    return true;
}

bool decoder_feed(const char *bytes, gsize size, void *data, GError **error) {
    Decoder *decoder = data;
    while (size && decoder->body == BODY_UNKNOWN) {
        if (*bytes == '{' || *bytes == '[' || *bytes == '<') {
            decoder->body = BODY_PLAIN;
        } else if (g_ascii_isgraph(*bytes)) {
            decoder->body = BODY_EVENTS;
        } else { // a byte-order mark, or blanks that kept the connection alive
            bytes++;
            size--;
        }
    }
    if (decoder->body == BODY_PLAIN)
        g_string_append_len(decoder->payload, bytes, (gssize)size);
    else if (!feed_events(decoder, bytes, size, error))
        return false;
    gsize held = MAX(decoder->line->len + decoder->payload->len, decoder->assembly->bytes);
    if (held > ASSEMBLY_MAX_BYTES)
        g_set_error(error, SERVER_ERROR, SERVER_SKIPPED,
                    "the reply is over the limit of %d MiB; set --max-tokens",
                    ASSEMBLY_MAX_BYTES >> 20);
    return held <= ASSEMBLY_MAX_BYTES;
}

static bool finish_stream(Decoder *decoder, GError **error) {
    if (!feed_events(decoder, "\n\n", 2, error))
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
    g_autoptr(json_t) document = decoder_load(decoder->payload->str);
    json_object_update(decoder->assembly->document, document);
    return check(document, decoder->payload->str, false, error);
}

Reply *decoder_finish(Decoder *decoder, GError **error) {
    if (!(decoder->body == BODY_PLAIN ? finish_plain : finish_stream)(decoder, error))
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
           (decoder->body == BODY_PLAIN ? decoder->payload->len : 0);
}

Usage decoder_waste(Decoder *decoder, gsize *written) {
    g_autoptr(Reply) reply = reply_new();
    assembly_finish(decoder->assembly);
    decoder->wire->read(decoder->assembly->document, reply);
    *written = MAX(reply_bytes(reply), decoder->assembly->passed);
    return reply->usage;
}
