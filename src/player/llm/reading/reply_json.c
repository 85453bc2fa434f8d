#include "player/llm/reading/reply_json.h"

#include "player/llm/wire/decoder.h"

static bool says_something(const json_t *value) {
    return json_is_true(value) || json_string_length(value) || json_object_size(value) ||
           json_array_size(value) || json_integer_value(value);
}

static bool is_bad_status(const json_t *value) {
    const char *name = json_string_value(value);
    return name ? request_end_listed(name) >= SERVER_PASSING : json_number_value(value) >= 400;
}

char *reply_json_failure(const json_t *line) {
    static const char *const keys[] = {"error",  "errors",      "error_message", "exception",
                                       "status", "status_code", "success"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const json_t *value = json_object_get(line, keys[i]);
        bool fails = g_str_has_prefix(keys[i], "status") ? is_bad_status(value)
                     : g_str_equal(keys[i], "success")   ? json_is_false(value)
                                                         : says_something(value);
        if (fails) {
            g_autofree char *shown = value_excerpt(value);
            return g_strdup_printf("its \"%s\" is %s", keys[i], shown);
        }
    }
    return NULL;
}

// As OpenAI, Anthropic and Ollama name it. SGLang's is an object.
static const char *reason_in(const json_t *line) {
    const char *reason = field_text(line, "stop_reason", field_text(line, "done_reason", ""));
    reason = field_text(json_object_get(line, "finish_reason"), "type", reason);
    return field_text(line, "finish_reason", reason);
}

Reply *reply_json_read(const json_t *line, bool (*is_doubtful)(const char *), GError **error) {
    const char *text = field_text(line, "reply", NULL), *reason = reason_in(line);
    RequestEnd ending = *reason ? request_end_named(reason) : END_NORMAL;
    g_autofree char *failure = reply_json_failure(line);
    if (failure)
        return refuse_null(error, ERROR_INPUT, "%s, so it is not scored; ask again", failure);
    // A server gives no content when reasoning has used up the limit.
    if (!text && !(json_is_null(json_object_get(line, "reply")) && ending != END_NORMAL))
        return refuse_null(error, ERROR_INPUT, "its \"reply\" is not the model's text");
    if (ending >= SERVER_PASSING)
        return refuse_null(error, ERROR_INPUT,
                           "its finish_reason is '%.40s', so it is not scored; ask again", reason);
    Reply *reply = reply_new();
    g_string_assign(reply->text, text ? text : "");
    reply->ending = ending;
    reply->is_doubtful = !*reason && is_doubtful(text);
    reply->version = wire_version(line);
    reply->usage = (Usage){.input = wire_count(line, "input_tokens"),
                           .cached = wire_count(line, "cached_tokens"),
                           .cache_write = wire_count(line, "cache_write_tokens"),
                           .output = wire_count(line, "output_tokens")};
    return reply;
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
