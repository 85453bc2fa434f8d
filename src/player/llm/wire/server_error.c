#include "player/llm/wire/server_error.h"

#include "base/pattern.h"

GQuark server_error_quark(void) {
    return g_quark_from_static_string("sts-rating-server-error");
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
