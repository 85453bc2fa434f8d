#include "player/llm/endpoint.h"

#include "base/pattern.h"
#include "base/text.h"
#include "base/text_file.h"
#include "os/http.h"

#include <string.h>

// Shorter keys are stand-ins such as "none", and hiding them would garble ordinary words.
enum { MIN_SECRET_BYTES = 8 };

void endpoint_free(Endpoint *endpoint) {
    if (!endpoint)
        return;
    g_free(endpoint->url);
    g_free(endpoint->shown_url);
    g_ptr_array_unref(endpoint->headers);
    g_ptr_array_unref(endpoint->secrets);
    g_free(endpoint->withheld);
    g_free(endpoint);
}

// Any other provider gets a key variable of its own: GROQ_API_KEY for "groq".
static bool choose_provider(Endpoint *endpoint, const char *name, bool has_url, GError **error) {
    const Provider *listed = provider_named(name);
    if (listed) {
        endpoint->provider = *listed;
        return true;
    }
    if (!has_url) {
        g_autofree char *names = provider_names(), *shown = text_excerpt(name, 40);
        return refuse(error, ERROR_INPUT,
                      "unknown provider '%s': use one of %s, or give its address with --base-url",
                      shown, names);
    }
    g_autofree char *upper = g_ascii_strup(name, -1);
    g_autofree char *variable =
        g_strconcat(g_strcanon(upper, G_CSET_A_2_Z G_CSET_DIGITS, '_'), "_API_KEY", NULL);
    endpoint->provider =
        (Provider){g_intern_string(name), NULL, g_intern_string(variable), &chat_wire};
    return true;
}

static int longest_first(gconstpointer first, gconstpointer second) {
    return (int)strlen(*(char *const *)second) - (int)strlen(*(char *const *)first);
}

// Also as a URL or JSON would spell it.
static void add_secret(Endpoint *endpoint, const char *secret) {
    if (!secret || strlen(secret) < MIN_SECRET_BYTES)
        return;
    g_autofree char *decoded = g_uri_unescape_string(secret, NULL);
    const char *plain = decoded ? decoded : secret;
    GString *escaped = g_string_new(plain);
    g_string_replace(escaped, "/", "\\/", 0);
    g_ptr_array_add(endpoint->secrets, g_strdup(secret));
    g_ptr_array_add(endpoint->secrets, g_strdup(plain));
    g_ptr_array_add(endpoint->secrets, g_uri_escape_string(plain, NULL, FALSE));
    g_ptr_array_add(endpoint->secrets, g_string_free(escaped, FALSE));
    g_ptr_array_sort(endpoint->secrets, longest_first); // one may hold another
}

static void add_login_secrets(Endpoint *endpoint, const char *user, const char *password) {
    // Some services take their key as the user.
    add_secret(endpoint, strlen(password) < MIN_SECRET_BYTES ? user : password);
    g_autofree char *login = g_strconcat(user, ":", password, NULL);
    add_secret(endpoint, login);
    g_autoptr(GBytes) sent = g_uri_unescape_bytes(login, -1, NULL, NULL);
    if (!sent)
        return;
    g_autofree char *basic = g_base64_encode(g_bytes_get_data(sent, NULL), g_bytes_get_size(sent));
    add_secret(endpoint, basic);
    add_secret(endpoint, g_strdelimit(basic, "=", '\0'));
}

static void add_url_secrets(Endpoint *endpoint, GUri *base) {
    const char *user = g_uri_get_user(base), *password = g_uri_get_password(base);
    if (user)
        add_login_secrets(endpoint, user, password ? password : "");
    g_auto(GStrv) pairs = g_strsplit(g_uri_get_query(base) ? g_uri_get_query(base) : "", "&", -1);
    for (char **pair = pairs; *pair; pair++)
        add_secret(endpoint, strchr(*pair, '=') ? strchr(*pair, '=') + 1 : *pair);
}

// Takes the base as each provider's SDK does, or the whole address of the endpoint.
static void set_urls(Endpoint *endpoint, GUri *base) {
    g_autoptr(GString) path = g_string_new(g_uri_get_path(base));
    while (g_str_has_suffix(path->str, "/"))
        g_string_truncate(path, path->len - 1);
    if (!g_str_has_suffix(path->str, endpoint->wire->path)) {
        const Provider *provider = &endpoint->provider;
        bool is_bare_server = !path->len && provider->base_url && !provider->hosted;
        if (is_bare_server ||
            (endpoint->wire == &messages_wire && !g_str_has_suffix(path->str, "/v1")))
            g_string_append(path, "/v1");
        g_string_append(path, endpoint->wire->path);
    }
    const char *scheme = g_uri_get_scheme(base), *host = g_uri_get_host(base);
    int port = g_uri_get_port(base);
    endpoint->url = g_uri_join(G_URI_FLAGS_ENCODED, scheme, g_uri_get_userinfo(base), host, port,
                               path->str, g_uri_get_query(base), NULL);
    endpoint->shown_url =
        g_uri_join(G_URI_FLAGS_ENCODED, scheme, NULL, host, port, path->str, NULL, NULL);
}

static bool is_home(const Endpoint *endpoint, GUri *base) {
    const Provider *owner = provider_at(g_uri_get_host(base));
    return owner && g_str_equal(owner->name, endpoint->provider.name) &&
           g_str_equal(g_uri_get_scheme(base), "https");
}

// A hosted provider's key goes home, to this machine, or where its own URL variable points. No key
// from the environment goes to another listed provider.
static bool key_may_go(const Endpoint *endpoint, GUri *base, bool from_option) {
    if (provider_at(g_uri_get_host(base)))
        return is_home(endpoint, base);
    return !endpoint->provider.hosted || !from_option || http_is_loopback(endpoint->url);
}

static char *find_key(Endpoint *endpoint, GUri *base, const LlmSettings *settings, GError **error) {
    static Pattern one_word = {"\\A[!-~]*+\\z"};
    const char *path = settings->key_file;
    const char *variable = endpoint->provider.key_variable;
    g_autofree char *key =
        path ? small_file_read(path, NULL) : g_strdup(g_getenv(variable) ? g_getenv(variable) : "");
    if (!key) // the name is not quoted, in case it is the key itself
        return refuse_null(error, ERROR_INPUT, "--key-file must name a readable UTF-8 text file");
    if (!pattern_occurs(&one_word, g_strstrip(key)) || (path && !*key))
        return refuse_null(error, ERROR_INPUT, "%s must hold the key alone, on one line",
                           path ? "the file given to --key-file" : variable);
    add_secret(endpoint, key);
    if (!path && *key && !key_may_go(endpoint, base, settings->base_url)) {
        endpoint->withheld = g_strdup_printf("%s is not sent to %s; give its key with --key-file",
                                             variable, endpoint->shown_url);
        *key = '\0';
    }
    return g_steal_pointer(&key);
}

static void set_headers(Endpoint *endpoint, const char *key) {
    GPtrArray *headers = endpoint->headers;
    bool is_messages = endpoint->wire == &messages_wire;
    // Servers that offer Messages beside Chat mostly keep their Bearer header for it.
    bool borrows_format = endpoint->provider.base_url && endpoint->provider.wire != &messages_wire;
    g_ptr_array_add(headers, g_strdup("Content-Type: application/json"));
    if (is_messages)
        g_ptr_array_add(headers, g_strdup("anthropic-version: 2023-06-01"));
    if (*key && is_messages)
        g_ptr_array_add(headers, g_strconcat("x-api-key: ", key, NULL));
    if (*key && (!is_messages || borrows_format))
        g_ptr_array_add(headers, g_strconcat("Authorization: Bearer ", key, NULL));
    g_ptr_array_add(headers, NULL);
}

static GUri *parse_base(const Provider *provider, const char *given, GError **error) {
    const char *variable = provider->url_variable;
    const char *text = given ? given : variable ? g_getenv(variable) : NULL;
    if (!given && (!text || !*text))
        text = provider->base_url;
    g_autoptr(GUri) base = g_uri_parse(text, G_URI_FLAGS_ENCODED | G_URI_FLAGS_HAS_PASSWORD, NULL);
    if (!base || !g_uri_get_host(base) || !*g_uri_get_host(base) ||
        !g_strv_contains((const char *const[]){"http", "https", NULL}, g_uri_get_scheme(base)))
        return refuse_null(error, ERROR_INPUT, "%s must be a URL such as http://localhost:8080/v1",
                           given ? "--base-url" : variable);
    return g_steal_pointer(&base);
}

Endpoint *endpoint_new(const char *provider, const LlmSettings *settings, GError **error) {
    g_autoptr(Endpoint) endpoint = g_new0(Endpoint, 1);
    endpoint->headers = g_ptr_array_new_with_free_func(g_free);
    endpoint->secrets = g_ptr_array_new_with_free_func(g_free);
    const char *given = settings->base_url;
    if (!choose_provider(endpoint, provider, given != NULL, error))
        return NULL;
    endpoint->wire = settings->api ? wire_named(settings->api) : endpoint->provider.wire;
    g_autoptr(GUri) base = parse_base(&endpoint->provider, given, error);
    if (!base)
        return NULL;
    set_urls(endpoint, base);
    add_url_secrets(endpoint, base);
    g_autofree char *key = find_key(endpoint, base, settings, error);
    if (!key)
        return NULL;
    endpoint->has_key = *key;
    endpoint->lacks_key = !*key && is_home(endpoint, base);
    set_headers(endpoint, key);
    return g_steal_pointer(&endpoint);
}

char *endpoint_redact(const Endpoint *endpoint, const char *text) {
    GString *redacted = g_string_new(text);
    for (guint i = 0; i < endpoint->secrets->len; i++)
        g_string_replace(redacted, endpoint->secrets->pdata[i], "[hidden]", 0);
    return g_string_free(redacted, FALSE);
}
