#include "player/llm/call.h"

#include "base/text.h"
#include "player/llm/wire/decoder.h"

#include <math.h>

enum {
    MAX_STREAM_BYTES = 256 << 20, // events wrap each token in a few hundred bytes
    MAX_BACKOFF_SECONDS = 30,
    MAX_WAIT_SECONDS = 300, // a server that asks for more has stopped serving this run
    ABSENT_RETRIES = 1,
    NOTICE_SECONDS = 4,
    STALL_TIMEOUTS = 10, // how long a server may only keep the connection alive
    BYTES_PER_TOKEN = 4,
    MESSAGE_LENGTH = 500,
};

typedef struct {
    const Model *model;
    HttpClient *client;
    const Request *request;
    Effort *billed;
    Ask ask;
    char *body; // the text of `ask`
} Call;

typedef struct {
    Decoder *decoder;
    gint64 last_progress, longest_stall;
    GError *error;
    double wait;  // the seconds that a header asks for; negative if none does
    double delay; // those that the error's text asks for
} Try;

static bool take_bytes(const char *bytes, gsize size, void *data, GError **error) {
    Try *try = data;
    gsize before = decoder_progress(try->decoder);
    if (!decoder_feed(bytes, size, try->decoder, error))
        return false;
    gint64 now = g_get_monotonic_time();
    if (decoder_progress(try->decoder) > before)
        try->last_progress = now;
    return now - try->last_progress < try->longest_stall ||
           refuse(error, ERROR_TRANSIENT, "timed out: the server sends nothing but signs of life");
}

static void read_failure(const HttpResponse *response, Try *try) {
    g_autoptr(json_t) document = decoder_load(response->body->str);
    server_error_set(&try->error, response->status, document, response->body->str);
    try->wait = response->retry_after;
    try->delay = server_error_delay(response->body->str);
    // OpenRouter's 402 with a time to wait is a passing limit on requests in flight.
    if (response->advises_retry || (response->status == 402 && try->wait >= 0))
        try->error->code = SERVER_PASSING;
    if (response->forbids_retry && try->error->code == SERVER_PASSING)
        try->error->code = SERVER_SKIPPED;
}

static Reply *transfer(const Call *call, Try *try) {
    const Endpoint *endpoint = call->model->endpoint;
    HttpRequest request = {.url = endpoint->url,
                           .body = call->body,
                           .headers = (const char *const *)endpoint->headers->pdata,
                           .max_bytes = MAX_STREAM_BYTES,
                           .silence_seconds = call->model->timeout_seconds,
                           .sink = take_bytes,
                           .sink_data = try,
                           .cancel = call->request->cancel};
    g_autoptr(HttpResponse) response = http_send(call->client, &request, &try->error);
    if (response && response->status / 100 == 2)
        return decoder_finish(try->decoder, &try->error);
    if (response)
        read_failure(response, try);
    else
        try->delay = server_error_delay(try->error->message);
    return NULL;
}

static gint64 tokens_in(gsize bytes) {
    return (gint64)(bytes + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN;
}

// The body's length says little of a picture's tokens, so that is left out.
static gint64 tokens_sent(const Call *call) {
    gsize bytes = strlen(call->body);
    const char *image = call->ask.image;
    for (const char *at = call->body; image && (at = strstr(at, image)); at += strlen(image))
        bytes -= strlen(image);
    return tokens_in(bytes);
}

static void bill(const Call *call, const Usage *usage) {
    Effort effort = usage_effort(usage);
    effort_add(call->billed, &effort);
    if (call->request->meter)
        meter_add(call->request->meter, player_spending(call->model->player, &effort));
}

// Most servers give their counts last, so those of a reply that broke off are estimated.
static void bill_waste(const Call *call, Decoder *decoder) {
    gsize written;
    Usage usage = decoder_waste(decoder, &written);
    if (written && !usage.input)
        usage.input = tokens_sent(call);
    if (usage.output <= 1) // Messages starts with a count of 1
        usage.output = MAX(usage.output, tokens_in(written));
    bill(call, &usage);
}

// Without counts, no budget or cap would ever be reached.
static void settle_usage(const Call *call, Reply *reply) {
    Usage *usage = &reply->usage;
    reply->is_estimated = !usage->input && !usage->output;
    if (reply->is_estimated) {
        static gint warned;
        if (g_atomic_int_compare_and_exchange(&warned, 0, 1))
            g_warning("the server reports no token counts, so they are estimated from lengths");
        usage->input = tokens_sent(call);
    }
    if (!usage->output)
        usage->output = tokens_in(reply_bytes(reply));
    // The Responses endpoints of llama.cpp and Ollama call a reply that hit the limit completed.
    gint64 limit = call->ask.max_tokens;
    bool hit_limit = limit && usage->output == limit && !reply->submission;
    if (hit_limit && call->model->endpoint->wire == &responses_wire && reply->ending == END_NORMAL)
        reply->ending = END_CUT_OFF;
}

static Reply *try_once(const Call *call, Try *try) {
    gint64 started = g_get_monotonic_time();
    g_autoptr(Decoder) decoder = decoder_new(call->model->endpoint->wire);
    double longest_stall = STALL_TIMEOUTS * call->model->timeout_seconds * G_USEC_PER_SEC;
    *try = (Try){decoder, started, (gint64)longest_stall, .wait = -1};
    Reply *reply = transfer(call, try);
    if (!reply) {
        bill_waste(call, decoder);
        return NULL;
    }
    reply->time_us = g_get_monotonic_time() - started;
    settle_usage(call, reply);
    bill(call, &reply->usage);
    call->billed->is_estimated |= reply->is_estimated;
    quirks_learn(call->model->learnt, &call->ask, reply);
    return reply;
}

// False when that leaves the request as it was, as when --extra-json overrides the change.
static bool rewrite(Call *call, const GError *complaint) {
    g_autofree char *old = call->body;
    quirks_adapt(call->model->learnt, &call->ask, strlen(old), complaint);
    call->body = model_request(call->model, &call->ask, false);
    return !g_str_equal(call->body, old);
}

static char *describe(const Model *model, const GError *failure) {
    g_autofree char *redacted = endpoint_redact(model->endpoint, failure->message);
    return text_excerpt(redacted, MESSAGE_LENGTH);
}

// Ends the call on a failure that waiting will not mend.
static Reply *give_up(const Model *model, const GError *failure, GError **error) {
    const Endpoint *endpoint = model->endpoint;
    g_autofree char *message = describe(model, failure);
    ErrorCode code = failure->domain == SERVER_ERROR ? ERROR_TRANSIENT : (ErrorCode)failure->code;
    if (g_error_matches(failure, SERVER_ERROR, END_CONTEXT_FULL)) {
        Reply *reply = reply_new();
        reply->ending = END_CONTEXT_FULL;
        reply->complaint = g_steal_pointer(&message);
        return reply;
    }
    if (code == ERROR_INTERRUPTED)
        return refuse_null(error, code, "%s", message);
    if (g_error_matches(failure, SERVER_ERROR, SERVER_REJECTED))
        code = ERROR_INPUT;
    if (g_error_matches(failure, SERVER_ERROR, SERVER_DENIED))
        code = ERROR_FATAL;
    if (!endpoint->has_key && !endpoint->withheld && g_str_has_prefix(message, "HTTP 401"))
        return refuse_null(error, code, "%s: %s (no key was sent: set %s or give --key-file)",
                           endpoint->shown_url, message, endpoint->provider.key_variable);
    if (g_str_has_prefix(message, "HTTP 404"))
        return refuse_null(error, code, "%s: %s (check the model's name and --base-url%s)",
                           endpoint->shown_url, message,
                           endpoint->wire == &chat_wire ? "" : ", or try --api chat");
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

static bool wait_after(const Call *call, const Try *try, int retry, GError **error) {
    g_autofree char *message = describe(call->model, try->error);
    // A delay in the text is rounded down, to as little as 0.
    double wait = try->wait >= 0 ? try->wait : fmax(try->delay, backoff(retry));
    if (wait > MAX_WAIT_SECONDS)
        return refuse(error, ERROR_FATAL, "%s: %s (it asks for a wait of %.0f s)",
                      call->model->endpoint->shown_url, message, fmin(wait, G_MAXINT));
    if (wait >= NOTICE_SECONDS)
        announce(message, wait);
    gint64 deadline = g_get_monotonic_time() + (gint64)(wait * G_USEC_PER_SEC);
    return cancel_sleep_until(call->request->cancel, deadline, error);
}

static Reply *persist(Call *call, GError **error) {
    Meter *meter = call->request->meter;
    for (int retry = 0; !meter || meter_admit(meter, call->request->cancel, error);) {
        Try try;
        Reply *reply = try_once(call, &try);
        if (reply)
            return reply;
        g_autoptr(GError) cause = try.error;
        if (rewrite(call, cause))
            continue;
        bool passing = error_is(cause, ERROR_TRANSIENT) ||
                       g_error_matches(cause, SERVER_ERROR, SERVER_PASSING);
        // A server that has never answered is more likely absent than busy.
        bool is_absent = retry == ABSENT_RETRIES && !http_client_has_connected(call->client);
        if (!passing || is_absent || retry == call->model->retries)
            return give_up(call->model, cause, error);
        if (!wait_after(call, &try, retry++, error))
            return NULL;
    }
    return NULL;
}

Reply *model_call(const Model *model, HttpClient *client, const Ask *ask, const Request *request,
                  Effort *billed, GError **error) {
    Call call = {model, client, request, billed, *ask};
    quirks_apply(model->learnt, &call.ask);
    call.body = model_request(model, &call.ask, false);
    Reply *reply = persist(&call, error);
    g_free(call.body);
    return reply;
}
