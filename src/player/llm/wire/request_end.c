#include "player/llm/wire/request_end.h"

#include "base/pattern.h"

typedef enum { BY_END, BY_STATUS, BY_WORDING, BY_COUNT } Evidence;

#define END(names) BY_END, .pattern.source = "\\A(?:" names ")\\z"
#define STATUS(numbers) BY_STATUS, .pattern.source = "\\A(?:" numbers ")\\z"
#define SAYS(words) BY_WORDING, .pattern.source = words

// The first row that matches decides. Gateways pass on the words of the service behind them, so
// every row holds for every wire format.
static struct {
    RequestEnd meaning;
    Evidence evidence;
    Pattern pattern;
} rows[] = {
    // Chat and Completions: finish_reason.
    {END_NORMAL, END("stop|tool_calls|function_call")},
    {END_NORMAL, END("eos|eos_token")}, // Together, Hugging Face
    {END_CUT_OFF, END("length")},
    {END_CUT_OFF, END("repetition")},              // vLLM
    {END_CONTEXT_FULL, END("model_length")},       // Mistral
    {END_REFUSED, END("content_filter(?:: .*)?")}, // Gemini adds its reason
    {END_REFUSED, END("safety|recitation|language|blocklist|prohibited_content|spii")}, // Gemini
    {END_REFUSED, END("sensitive")},                                                    // Z.ai
    {SERVER_PASSING, END("error|abort|aborted|insufficient_system_resource|network_error")},
    // Gemini withholds a call that it cannot parse, so there is no move to judge.
    {SERVER_PASSING, END("(?:function_call_filter: )?(?:malformed_function|unexpected_tool)_call")},

    // Responses: status, or the reason for being incomplete.
    {END_NORMAL, END("completed")},
    {END_CUT_OFF, END("max_output_tokens")},
    {SERVER_PASSING, END("failed|cancelled|queued|in_progress|incomplete")},

    // Messages: stop_reason.
    {END_NORMAL, END("end_turn|tool_use|stop_sequence")},
    {END_CUT_OFF, END("max_tokens|pause_turn")},
    {END_CONTEXT_FULL, END("model_context_window_exceeded")},
    {END_REFUSED, END("refusal")},
    {SERVER_SKIPPED, END("compaction")},

    // Errors. OpenRouter says 404 to a parameter that none of a model's hosts takes.
    {SERVER_REJECTED, SAYS("no endpoints found that (?:support|can handle)")},
    // A spent quota shares its status with a passing limit, or with a bad request.
    {SERVER_DENIED, SAYS("insufficient.(?:quota|balance)|credit.balance|spend_limit|billing_error|"
                         "usage_limit_exceeded|specified API usage limits|payment_required")},
    {SERVER_DENIED, SAYS("per[_-]?day|quota.{0,200}per day|daily quota")},
    {SERVER_DENIED, SAYS("invalid_api_key|api_key_invalid|authentication_error|\"authentication\"|"
                         "permission_error|model_not_found|not_found_error|data_residency")},
    {SERVER_PASSING, STATUS("408|409|425|429|498|499")},
    {END_CONTEXT_FULL,
     SAYS("context_length_exceeded|exceed_context_size|(?:prompt|input) is too long|"
          "maximum (?:context|model) length|(?:exceeds?|longer than) (?:the )?(?:available "
          ")?context|"
          "input token count.{0,40}exceeds|tokens \\+ .max_new_tokens. must be")},
    {SERVER_PASSING, STATUS("5..")},
    // A filter that stands before or behind the model.
    {SERVER_SKIPPED, SAYS("content.filter|content.policy|invalid_prompt|(?:bio|cyber)_policy|"
                          "flagged|\"refusal\"|request blocked:|prohibited_content|"
                          "data_?inspection_?failed|content exists risk")},
    {SERVER_SKIPPED, SAYS("(?:request|payload)_too_large|string_too_long|string_above_max_length|"
                          "max_tokens_exceeded|token_limit_exceeded")},
    {SERVER_SKIPPED, STATUS("413")},
    {SERVER_PASSING, SAYS("tool_use_failed|output_parse_failed")}, // Groq's unparsed call
    {SERVER_REJECTED, STATUS("400|422")},
    {SERVER_DENIED, STATUS("[34]..")},
    {SERVER_REJECTED, SAYS("invalid_request")},
    // What is left came inside a 200: server_error, overloaded_error, api_error, timeout_error,
    // rate_limit_error and the like.
};

static RequestEnd look_up(const char *const evidence[BY_COUNT], RequestEnd unlisted) {
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *text = evidence[rows[i].evidence];
        if (text && pattern_occurs(&rows[i].pattern, text))
            return rows[i].meaning;
    }
    return unlisted;
}

RequestEnd request_end_named(const char *name) {
    return look_up((const char *[BY_COUNT]){[BY_END] = name}, SERVER_PASSING);
}

RequestEnd request_end_listed(const char *name) {
    return look_up((const char *[BY_COUNT]){[BY_END] = name}, END_NORMAL);
}

// `wording` is all that the server said. An error inside a stream has the status 200.
static RequestEnd request_end_of_error(int status, const char *wording) {
    g_autofree char *number = g_strdup_printf("%d", status);
    return look_up((const char *[BY_COUNT]){[BY_STATUS] = number, [BY_WORDING] = wording},
                   SERVER_PASSING);
}

json_t *server_error_find(json_t *document) {
    if (json_is_array(document)) // Gemini's way
        document = json_array_get(document, 0);
    json_t *const holders[] = {document, json_object_get(document, "response"),
                               json_array_get(json_object_get(document, "choices"), 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(holders); i++) {
        json_t *found = json_object_get(holders[i], "error");
        if (json_object_size(found) || json_string_length(found))
            return found;
    }
    bool is_error = g_str_equal(field_text(document, "type", ""), "error") ||
                    g_str_equal(field_text(document, "object", ""), "error");
    return is_error ? document : NULL;
}

static char *cause_of(json_t *document, const char *body) {
    json_t *found = server_error_find(document);
    if (json_is_string(found))
        return g_strdup(json_string_value(found));
    return g_strdup(field_text(found ? found : document, "message", body));
}

// OpenRouter wraps the error of a model's host, which may be JSON, in its own.
static char *message_of(json_t *document, const char *body) {
    g_autofree char *message = cause_of(document, body);
    json_t *metadata = json_object_get(server_error_find(document), "metadata");
    json_t *raw = json_object_get(metadata, "raw");
    if (!json_string_length(raw) && !json_object_size(raw))
        return g_steal_pointer(&message);
    g_autofree char *text =
        json_is_string(raw) ? g_strdup(json_string_value(raw)) : json_dumps(raw, 0);
    g_autoptr(json_t) inner = json_loads(text, 0, NULL);
    g_autofree char *cause = cause_of(inner, text);
    return g_strdup_printf("%s: %s: %s", message, field_text(metadata, "provider_name", "its host"),
                           cause);
}

void server_error_set(GError **error, int status, json_t *document, const char *body) {
    json_t *found = server_error_find(document);
    gint64 code = field_int(found, "code", 0);
    if (status / 100 == 2 && code >= 400 && code < 600) // OpenRouter and llama.cpp give it here
        status = (int)code;
    g_autofree char *message =
        status / 100 == 3
            ? g_strdup("a redirect, which is not followed; give the new address with --base-url")
            : message_of(document, body);
    g_autofree char *wording = found ? json_dumps(found, JSON_ENCODE_ANY) : g_strdup(body);
    g_set_error(error, SERVER_ERROR, (int)request_end_of_error(status, wording), "HTTP %d: %s",
                status, message);
}

double server_error_delay(const char *text) {
    static Pattern delay = {"(?:retryDelay\\W+|(?:retry|try again) in )(\\d+(?:\\.\\d+)?) ?s"};
    g_auto(GStrv) groups = pattern_groups(&delay, text);
    return groups ? g_ascii_strtod(groups[1], NULL) : 0;
}
