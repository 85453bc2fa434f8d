#include "os/http.h"

#include <curl/curl.h>
#include <math.h>

enum {
    CONNECT_TIMEOUT_SECONDS = 20,
    MAX_REDIRECTS = 5,
    MAX_FAILURE_BYTES = 1 << 20, // of a body that explains a status other than 2xx
};

struct HttpClient {
    CURLM *multi; // holds the connections, and lets a cancellation end the wait
    CURL *easy;
    bool has_connected;
};

typedef struct {
    CURL *easy;
    const HttpRequest *request;
    HttpResponse *response;
    gsize body_bytes;
    gint64 last_heard;
    GError *error; // why a callback ended the transfer
    char reason[CURL_ERROR_SIZE];
} Transfer;

HttpClient *http_client_new(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT); // safe to repeat, and on any thread
    HttpClient *client = g_new(HttpClient, 1);
    *client = (HttpClient){curl_multi_init(), curl_easy_init()};
    return client;
}

void http_client_free(HttpClient *client) {
    if (!client)
        return;
    curl_easy_cleanup(client->easy);
    curl_multi_cleanup(client->multi);
    g_free(client);
}

bool http_client_has_connected(const HttpClient *client) {
    return client->has_connected;
}

void http_response_free(HttpResponse *response) {
    if (!response)
        return;
    g_string_free(response->body, TRUE);
    g_free(response);
}

static int status_of(CURL *easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static const char *header_of(CURL *easy, const char *name) {
    struct curl_header *header;
    return curl_easy_header(easy, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value
                                                                                   : "";
}

static double asked_wait(CURL *easy) {
    const char *milliseconds = header_of(easy, "retry-after-ms");
    bool is_fine = *milliseconds;
    const char *text = is_fine ? milliseconds : header_of(easy, "retry-after");
    char *end;
    double number = g_ascii_strtod(text, &end);
    if (end != text && !*end)
        return isfinite(number) ? number / (is_fine ? 1000 : 1) : -1;
    time_t date = curl_getdate(text, NULL);
    return date < 0 ? -1 : difftime(date, time(NULL));
}

static void read_headers(CURL *easy, HttpResponse *response) {
    const char *advice = header_of(easy, "x-should-retry");
    response->advises_retry = g_str_equal(advice, "true");
    response->forbids_retry = g_str_equal(advice, "false");
    response->retry_after = asked_wait(easy);
    response->status = status_of(easy);
}

static size_t take_body(char *bytes, G_GNUC_UNUSED size_t one, size_t size, void *data) {
    Transfer *transfer = data;
    const HttpRequest *request = transfer->request;
    transfer->last_heard = g_get_monotonic_time();
    bool succeeded = status_of(transfer->easy) / 100 == 2;
    gsize most = succeeded ? request->max_bytes : MAX_FAILURE_BYTES;
    if ((transfer->body_bytes += size) > most) {
        g_autofree char *limit = g_format_size_full(most, G_FORMAT_SIZE_IEC_UNITS);
        error_set(&transfer->error, ERROR_FATAL, "the response is over the limit of %s", limit);
        return 0;
    }
    if (request->sink && succeeded)
        return request->sink(bytes, size, request->sink_data, &transfer->error) ? size : 0;
    g_string_append_len(transfer->response->body, bytes, (gssize)size);
    return size;
}

bool http_is_loopback(const char *url) {
    g_autofree char *host = NULL;
    if (!g_uri_split_network(url, G_URI_FLAGS_ENCODED, NULL, &host, NULL, NULL))
        return false;
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? g_inet_address_get_is_loopback(address)
                   : g_ascii_strcasecmp(host, "localhost") == 0;
}

static void configure(Transfer *transfer, struct curl_slist *headers) {
    CURL *easy = transfer->easy;
    const HttpRequest *request = transfer->request;
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, (long)(request->follow_redirects && !headers));
    curl_easy_setopt(easy, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    if (g_ascii_strncasecmp(request->url, "https:", strlen("https:")) == 0)
        curl_easy_setopt(easy, CURLOPT_REDIR_PROTOCOLS_STR, "https");
    const char *authorities = g_getenv("SSL_CERT_FILE");
    if (authorities && *authorities)
        curl_easy_setopt(easy, CURLOPT_CAINFO, authorities);
    if (http_is_loopback(request->url))
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "sts_rating/" STS_RATING_VERSION);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    if (request->body)
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request->body);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L); // a model may think silently for minutes
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_TIMEOUT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)ceil(request->timeout_seconds * 1000));
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->reason);
}

// The milliseconds that the server may stay silent from now on. At 0, the transfer has its error.
static int patience(Transfer *transfer) {
    double seconds = transfer->request->silence_seconds;
    if (!seconds)
        return G_MAXINT;
    int left = milliseconds_until(transfer->last_heard + (gint64)(seconds * G_USEC_PER_SEC));
    if (!left && !transfer->error)
        error_set(&transfer->error, ERROR_TRANSIENT, "timed out: the server was silent for %g s",
                  seconds);
    return left;
}

static void wake(G_GNUC_UNUSED GCancellable *cancel, CURLM *multi) {
    curl_multi_wakeup(multi);
}

static CURLcode perform(HttpClient *client, Transfer *transfer) {
    GCancellable *cancel = transfer->request->cancel;
    gulong waker =
        cancel ? g_cancellable_connect(cancel, G_CALLBACK(wake), client->multi, NULL) : 0;
    curl_multi_add_handle(client->multi, client->easy);
    transfer->last_heard = g_get_monotonic_time();
    int running = 0, queued = 0, wait;
    while (!g_cancellable_is_cancelled(cancel) &&
           curl_multi_perform(client->multi, &running) == CURLM_OK && running &&
           (wait = patience(transfer)))
        curl_multi_poll(client->multi, NULL, 0, wait, NULL);
    const CURLMsg *done = curl_multi_info_read(client->multi, &queued);
    CURLcode result = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(client->multi, client->easy);
    g_cancellable_disconnect(cancel, waker);
    return result;
}

static bool is_permanent(CURLcode result) {
    return result == CURLE_UNSUPPORTED_PROTOCOL || result == CURLE_URL_MALFORMAT ||
           result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_SSL_CACERT_BADFILE ||
           result == CURLE_TOO_MANY_REDIRECTS;
}

HttpResponse *http_send(HttpClient *client, const HttpRequest *request, GError **error) {
    if (!client->multi || !client->easy)
        return refuse_null(error, ERROR_FATAL, "libcurl could not start");
    g_autoptr(HttpResponse) response = g_new0(HttpResponse, 1);
    response->body = g_string_new(NULL);
    struct curl_slist *headers = NULL;
    for (const char *const *header = request->headers; header && *header; header++)
        headers = curl_slist_append(headers, *header);

    Transfer transfer = {.easy = client->easy, .request = request, .response = response};
    configure(&transfer, headers);
    CURLcode result = perform(client, &transfer);
    long sent = 0;
    curl_easy_getinfo(client->easy, CURLINFO_REQUEST_SIZE, &sent);
    client->has_connected |= sent > 0;
    read_headers(client->easy, response);
    curl_easy_reset(client->easy);
    curl_slist_free_all(headers);

    if (result == CURLE_OK)
        return g_steal_pointer(&response);
    if (transfer.error)
        g_propagate_error(error, transfer.error);
    else if (cancel_check(request->cancel, error))
        error_set(error, is_permanent(result) ? ERROR_FATAL : ERROR_TRANSIENT, "%s",
                  *transfer.reason ? transfer.reason : curl_easy_strerror(result));
    return NULL;
}
