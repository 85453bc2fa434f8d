#include "player/llm/fault.h"

#include "base/pattern.h"

GQuark fault_quark(void) {
    return g_quark_from_static_string("sts-rating-llm-fault");
}

json_t *fault_find(json_t *document) {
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

// The wording decides first, since exhausted quota shares its status with a passing rate limit,
// and an error inside a stream has no status.
static Fault classify(int status, const char *wording) {
    static Pattern denied = {
        "insufficient_quota|credit_balance_exhausted|spend_limit|usage_limit_exceeded|"
        "billing_error|invalid_api_key|authentication_error|permission_error|model_not_found|"
        "not_found_error"};
    static Pattern context_full = {
        "context_length_exceeded|exceed_context_size|prompt is too long|maximum context length|"
        "exceeds? (?:the )?(?:available )?context|input token count.{0,40}exceeds"};
    static Pattern filtered = {"content_filter|content_policy_violation|invalid_prompt"};
    static Pattern invalid = {"invalid_request_error"};
    if (pattern_occurs(&denied, wording))
        return FAULT_DENIED;
    if (status != 429 && pattern_occurs(&context_full, wording))
        return FAULT_CONTEXT_FULL;
    if (status == 408 || status == 409 || status == 429 || status >= 500)
        return FAULT_PASSING;
    if (pattern_occurs(&filtered, wording))
        return FAULT_FILTERED;
    if (status / 100 == 2)
        return pattern_occurs(&invalid, wording) ? FAULT_REJECTED : FAULT_PASSING;
    return status == 400 || status == 422 ? FAULT_REJECTED : FAULT_DENIED;
}

void fault_set(GError **error, int status, json_t *document, const char *body) {
    json_t *found = fault_find(document);
    gint64 code = field_int(found, "code", 0);
    if (status / 100 == 2 && code >= 400 && code < 600) // OpenRouter and llama.cpp give it here
        status = (int)code;
    const char *message = json_is_string(found)
                              ? json_string_value(found)
                              : field_text(found ? found : document, "message", body);
    g_autofree char *wording = found ? json_dumps(found, JSON_ENCODE_ANY) : g_strdup(body);
    if (status / 100 == 3)
        message = "a redirect, which is not followed; give the new address with --base-url";
    g_set_error(error, FAULT, (int)classify(status, wording), "HTTP %d: %s", status, message);
}
