// HTTP and HTTPS requests. TLS is always verified, against SSL_CERT_FILE when that is set.
#pragma once

#include "base/cancel.h"

// Keeps connections open between requests. One thread at a time may use it.
typedef struct HttpClient HttpClient;

// Takes the next piece of a 2xx response's body; false, with an error, ends the transfer.
typedef bool (*HttpSink)(const char *bytes, gsize size, void *data, GError **error);

typedef struct {
    const char *url;
    const char *body;           // POSTed when set; else the request is a GET
    const char *const *headers; // "Name: value", ended by NULL; or NULL
    bool follow_redirects;      // ignored when there are headers, since they may hold keys
    gsize max_bytes;            // of the body, after decompression
    double timeout_seconds;     // for the whole transfer; 0 is no limit
    double silence_seconds;     // for each wait for the server's next bytes; 0 is no limit
    HttpSink sink;              // NULL collects the body in the response
    void *sink_data;
    GCancellable *cancel;
} HttpRequest;

typedef struct {
    int status;
    double retry_after; // the seconds that the server asks to wait; negative if it does not
    bool advises_retry, forbids_retry; // by x-should-retry
    GString *body;                     // what no sink took
} HttpResponse;

HttpClient *http_client_new(void);
void http_client_free(HttpClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpClient, http_client_free)

// False until a request has been sent.
bool http_client_has_connected(const HttpClient *client);

// A response of any status, which the caller frees. Otherwise the sink's error; ERROR_INTERRUPTED;
// ERROR_FATAL for a bad URL or certificate, or a body over the limit; or ERROR_TRANSIENT.
// Messages do not quote the URL, which may hold a secret.
HttpResponse *http_send(HttpClient *client, const HttpRequest *request, GError **error);
void http_response_free(HttpResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpResponse, http_response_free)

// Whether `url` names this machine. Requests to it bypass any proxy.
bool http_is_loopback(const char *url);
