#include "player/llm/call.h"

#include "base/text.h"
#include "player/llm/decoder.h"
#include "player/llm/fault.h"

#include <math.h>

enum {
    MAX_STREAM_BYTES = 256 << 20, // events wrap each token in a few hundred bytes
    MAX_BACKOFF_SECONDS = 30,
    MAX_WAIT_SECONDS = 300, // a server that asks for more has stopped serving this run
    ABSENT_RETRIES = 1,
    NOTICE_SECONDS = 4,
    BYTES_PER_TOKEN = 4,
    MESSAGE_LENGTH = 500,
};

// One try's failure.
typedef struct {
    GError *error;
    double wait; // the seconds that the server asked for; negative if it did not
} Failure;

static void read_failure(const HttpResponse *response, Failure *failure) {
    g_autoptr(json_t) document = json_loads(response->body->str, 0, NULL);
    fault_set(&failure->error, response->status, document, response->body->str);
    failure->wait = response->retry_after;
    // OpenRouter's 402 with a time to wait is a passing limit on requests in flight.
    if (response->advises_retry || (response->status == 402 && failure->wait >= 0))
        failure->error->code = FAULT_PASSING;
    if (response->forbids_retry && failure->error->code == FAULT_PASSING)
        failure->error->code = FAULT_SKIPPED;
}

static Reply *try_once(const Model *model, HttpClient *client, HttpRequest *request,
                       Failure *failure) {
    gint64 started = g_get_monotonic_time();
    g_autoptr(Decoder) decoder = decoder_new(model->endpoint->wire);
    request->sink_data = decoder;
    g_autoptr(HttpResponse) response = http_send(client, request, &failure->error);
    if (!response)
        return NULL;
    if (response->status / 100 != 2) {
        read_failure(response, failure);
        return NULL;
    }
    Reply *reply = decoder_finish(decoder, &failure->error);
    if (reply)
        reply->time_us = g_get_monotonic_time() - started;
    return reply;
}

// Without counts, no budget or cap would ever be reached.
static void settle_usage(Reply *reply, const Wire *wire, const Ask *ask, const char *body) {
    Usage *usage = &reply->usage;
    gsize written = reply->text->len + reply->reasoning->len +
                    (reply->submission ? strlen(reply->submission) : 0);
    if (!usage->input && !usage->output) {
        static gint warned;
        if (g_atomic_int_compare_and_exchange(&warned, 0, 1))
            g_warning("the server reports no token counts, so they are estimated from lengths");
        usage->input = (gint64)strlen(body) / BYTES_PER_TOKEN;
    }
    if (!usage->output)
        usage->output = (gint64)(written + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN;
    usage->cached = MIN(usage->cached, usage->input);
    // llama.cpp's Responses endpoint calls a reply that hit the limit completed.
    bool hit_limit = ask->max_tokens && usage->output == ask->max_tokens && !reply->submission;
    if (hit_limit && wire == &responses_wire && reply->ending == END_NORMAL)
        reply->ending = END_CUT_OFF;
}

static char *describe(const Model *model, const GError *failure) {
    g_autofree char *redacted = endpoint_redact(model->endpoint, failure->message);
    return text_excerpt(redacted, MESSAGE_LENGTH);
}

// Ends the call on a failure that waiting will not mend.
static Reply *give_up(const Model *model, const GError *failure, GError **error) {
    const Endpoint *endpoint = model->endpoint;
    g_autofree char *message = describe(model, failure);
    ErrorCode code = failure->domain == FAULT ? ERROR_TRANSIENT : (ErrorCode)failure->code;
    bool filtered = g_error_matches(failure, FAULT, FAULT_FILTERED);
    if (filtered || g_error_matches(failure, FAULT, FAULT_CONTEXT_FULL)) {
        Reply *reply = reply_new();
        reply->ending = filtered ? END_REFUSED : END_CONTEXT_FULL;
        reply->complaint = g_steal_pointer(&message);
        return reply;
    }
    if (code == ERROR_INTERRUPTED)
        return refuse_null(error, code, "%s", message);
    if (g_error_matches(failure, FAULT, FAULT_REJECTED))
        code = ERROR_INPUT;
    if (g_error_matches(failure, FAULT, FAULT_DENIED))
        code = ERROR_FATAL;
    if (!endpoint->has_key && !endpoint->withheld && g_str_has_prefix(message, "HTTP 401"))
        return refuse_null(error, code, "%s: %s (no key was sent: set %s or give --key-file)",
                           endpoint->shown_url, message, endpoint->provider.key_variable);
    return refuse_null(error, code, "%s: %s", endpoint->shown_url, message);
}

// The jitter keeps workers from coming back together; it changes no answer.
static double backoff(int retry) {
    return fmin(ldexp(0.5, retry), MAX_BACKOFF_SECONDS) * g_random_double_range(0.75, 1);
}

// Says at most twice a minute, over all workers, why the run stands still.
static void announce(const char *message, double wait) {
    static gint last_period = -1;
    gint period = (gint)(g_get_monotonic_time() / G_USEC_PER_SEC / MAX_BACKOFF_SECONDS);
    gint last = g_atomic_int_get(&last_period);
    if (last != period && g_atomic_int_compare_and_exchange(&last_period, last, period))
        g_message("%s; trying again in %.0f s", message, wait);
}

Reply *model_call(const Model *model, HttpClient *client, const Ask *ask, GCancellable *cancel,
                  GError **error) {
    g_autofree char *body = model_request(model, ask, false);
    HttpRequest request = {.url = model->endpoint->url,
                           .body = body,
                           .headers = (const char *const *)model->endpoint->headers->pdata,
                           .max_bytes = MAX_STREAM_BYTES,
                           .timeout_seconds = model->timeout_seconds,
                           .sink = decoder_feed,
                           .cancel = cancel};
    for (int retry = 0;; retry++) {
        Failure failure = {.wait = -1};
        Reply *reply = try_once(model, client, &request, &failure);
        if (reply) {
            settle_usage(reply, model->endpoint->wire, ask, body);
            return reply;
        }
        g_autoptr(GError) cause = failure.error;
        bool passing =
            error_is(cause, ERROR_TRANSIENT) || g_error_matches(cause, FAULT, FAULT_PASSING);
        // A server that has never answered is more likely absent than busy.
        bool is_absent = retry == ABSENT_RETRIES && !http_client_has_connected(client);
        if (!passing || is_absent || retry == model->retries)
            return give_up(model, cause, error);
        g_autofree char *message = describe(model, cause);
        if (failure.wait > MAX_WAIT_SECONDS)
            return refuse_null(error, ERROR_FATAL, "%s: %s (it asks for a wait of %.0f s)",
                               model->endpoint->shown_url, message, fmin(failure.wait, G_MAXINT));
        double wait = failure.wait >= 0 ? failure.wait : backoff(retry);
        if (wait >= NOTICE_SECONDS)
            announce(message, wait);
        gint64 deadline = g_get_monotonic_time() + (gint64)(wait * G_USEC_PER_SEC);
        if (!cancel_sleep_until(cancel, deadline, error))
            return NULL;
    }
}
