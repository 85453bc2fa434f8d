#include "player/llm/batch.h"

#include "player/llm/wire/decoder.h"
#include "player/llm/wire/server_error.h"

#define ID_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-"

enum { MAX_ID_LENGTH = 64, HASH_LENGTH = 16 };

const RequestFile *batch_file_of(const Wire *wire) {
    static const RequestFile openai = {"", "\n", "\n", "OpenAI", 50000, 200};
    // Anthropic takes no upload: this is the body of the request that creates a batch.
    static const RequestFile anthropic = {"{\"requests\":[\n", ",\n",  "\n]}\n",
                                          "Anthropic",         100000, 256};
    return wire == &messages_wire ? &anthropic : &openai;
}

char *batch_id(const char *id) {
    if (*id && strlen(id) <= MAX_ID_LENGTH && !id[strspn(id, ID_CHARACTERS)])
        return g_strdup(id);
    g_autofree char *start = g_strndup(id, MAX_ID_LENGTH - HASH_LENGTH - 1);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    return g_strdup_printf("%s-%.*s", g_strcanon(start, ID_CHARACTERS, '_'), HASH_LENGTH, hash);
}

json_t *batch_request(const Wire *wire, const char *id, json_t *body) {
    g_autofree char *custom_id = batch_id(id), *url = g_strconcat("/v1", wire->path, NULL);
    if (wire == &messages_wire)
        return json_pack("{ss so}", "custom_id", custom_id, "params", body);
    return json_pack("{ss ss ss so}", "custom_id", custom_id, "method", "POST", "url", url, "body",
                     body);
}

bool batch_is_result(const json_t *line) {
    return field_has(line, "custom_id") &&
           (field_has(line, "result") || field_has(line, "response") || field_has(line, "error"));
}

// OpenAI's results do not say which of its endpoints they are from.
static const Wire *wire_of(const json_t *body) {
    const json_t *choice = json_array_get(json_object_get(body, "choices"), 0);
    return !choice ? &responses_wire : field_has(choice, "text") ? &completions_wire : &chat_wire;
}

static Reply *decode(const Wire *wire, const json_t *body, GError **error) {
    g_autofree char *text = json_dumps(body, JSON_COMPACT);
    g_autoptr(Decoder) decoder = decoder_new(wire);
    return decoder_feed(text, strlen(text), decoder, error) ? decoder_finish(decoder, error) : NULL;
}

static const char *cause_in(json_t *holder, const char *fallback) {
    const json_t *found = server_error_find(holder);
    return json_is_string(found) ? json_string_value(found)
                                 : field_text(found, "message", fallback);
}

Reply *batch_read_result(json_t *line, const Wire **wire, GError **error) {
    json_t *result = json_object_get(line, "result"), *response = json_object_get(line, "response");
    json_t *body = result ? json_object_get(result, "message") : json_object_get(response, "body");
    *wire = result ? &messages_wire : wire_of(body);
    if (json_is_object(body) && !server_error_find(line) &&
        field_int(response, "status_code", 200) == 200)
        return decode(*wire, body, error);
    const char *cause =
        result ? cause_in(json_object_get(result, "error"), field_text(result, "type", "no result"))
               : cause_in(line, cause_in(body, "no response"));
    return refuse_null(error, ERROR_TRANSIENT, "%s", cause);
}
