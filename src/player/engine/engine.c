#include "player/engine/engine.h"

#include "base/text.h"
#include "chess/notation.h"

#include <math.h>

enum { MAX_FAULTS_IN_A_ROW = 5, GREET_SECONDS = 20, READY_SECONDS = 300 };

// `given` is a timeout among the settings, or 0.
static gint64 wait_us(double given, double default_seconds) {
    return (gint64)(MIN(given ? given : default_seconds, 1e9) * G_USEC_PER_SEC);
}

int engine_most_lines(const PlayerSpec *spec) {
    const EngineOption *option =
        declaration_find(((const EngineProgram *)spec->shared)->declared, "MultiPV");
    return option ? (int)CLAMP(option->max, 1, G_MAXINT) : 1;
}

static Channel *greet_once(const PlayerSpec *spec, GCancellable *cancel, Declaration *declared,
                           GError **error) {
    const EngineProgram *program = spec->shared;
    Channel *channel = channel_new(program->argv, program->log, error);
    if (!channel)
        return NULL;
    channel->cancel = cancel;
    channel_allow(channel, wait_us(spec->info.settings.start_timeout, GREET_SECONDS));
    if (!program->protocol->greet(channel, declared) && channel->status == PROCESS_OK)
        channel->status = PROCESS_CLOSED;
    return channel;
}

Channel *engine_greet(const PlayerSpec *spec, GCancellable *cancel, Declaration *declared,
                      GError **error) {
    const EngineProgram *program = spec->shared;
    Channel *channel = greet_once(spec, cancel, declared, error);
    if (!channel || channel->status != PROCESS_OK || program->protocol != &xboard_protocol ||
        g_hash_table_size(declared->features) > 0)
        return channel;
    // GNU Chess sometimes stalls as it starts. A second start tells that from xboard's version 1.
    g_free(channel_end(channel));
    return greet_once(spec, cancel, declared, error);
}

void engine_configure(Engine *engine) {
    const EngineProgram *program = engine->program;
    gint64 started = g_get_monotonic_time();
    engine->multipv = 0;
    channel_allow(engine->channel,
                  wait_us(engine->spec->info.settings.start_timeout, READY_SECONDS));
    for (guint i = 0; i < program->setup->len; i++)
        channel_say(engine->channel, "%s", (const char *)program->setup->pdata[i]);
    program->protocol->synchronize(engine);
    engine->startup_us = g_get_monotonic_time() - started;
}

static char *end_process(Engine *engine) {
    g_clear_pointer(&engine->known_game, game_free);
    return engine->channel ? channel_end(g_steal_pointer(&engine->channel)) : NULL;
}

void engine_hang_up(Engine *engine) {
    g_free(end_process(engine));
}

void engine_ignore_number(const PlayerSpec *spec, EngineNumber number) {
    if (engine_number_asked(number) != number.fallback)
        g_warning("%s has no option for --%s, which is ignored", spec->info.name, number.name);
    *number.value = number.unset;
}

char *engine_read_search(Engine *engine, const Request *request) {
    Channel *channel = engine->channel;
    char *line = channel_read(channel);
    if (line || !request->move_on_cancel || !channel_forgive(channel, PROCESS_CANCELLED))
        return line;
    channel->cancel = NULL;
    channel_allow(channel, G_USEC_PER_SEC);
    channel_say(channel, "%s", engine->program->protocol->move_now);
    return channel_read(channel);
}

void engine_take_move(const Request *request, const char *text, Answer *answer) {
    static const char *const no_moves[] = {"", "(none)", "none", "0000", "a1a1", "NULL", NULL};
    if (move_parse(game_position(request->game), text, &answer->move) == MOVE_PARSED) {
        answer->outcome = OUTCOME_MOVE;
        return;
    }
    answer->outcome = g_strv_contains(no_moves, text) ? OUTCOME_NO_ANSWER : OUTCOME_ILLEGAL;
    answer->detail = *text ? text_excerpt(text, 40) : NULL;
}

// How long a search may take before it counts as a hang.
static double patience_seconds(const Engine *engine, const Request *request) {
    const Limit *limit = &request->limit;
    gint64 clock_ms = limit->clock_ms[game_position(request->game)->turn];
    // An xboard engine gets its time as a clock, and may spend several moves' worth on one.
    double slack = engine->program->protocol == &xboard_protocol ? 8 : 2;
    if (clock_ms)
        return (double)(clock_ms + limit->margin_ms) / 1000 + 1;
    if (limit->movetime_ms)
        return slack * (double)limit->movetime_ms / 1000 + 2;
    if (limit->nodes)
        return 20 + (double)limit->nodes / 10000;
    return 60 * pow(2, MAX(0, limit->depth - 8) / 2.0);
}

static void search(Engine *engine, const Request *given, Answer *answer) {
    Request request = *given;
    if (!limit_is_set(&request.limit))
        request.limit.movetime_ms = PLAYER_DEFAULT_MOVETIME_MS;
    const Protocol *protocol = engine->program->protocol;
    Channel *channel = engine->channel;

    // Clearing a large hash takes about as long as making it did.
    channel_allow(channel,
                  2 * engine->startup_us + wait_us(engine->spec->info.settings.timeout, 20));
    protocol->set_position(engine, &request);
    if (channel->status != PROCESS_OK)
        return;
    process_drop_lines(channel->process);
    channel->cancel = request.cancel;
    gint64 started = g_get_monotonic_time();
    channel_allow(channel,
                  wait_us(engine->spec->info.settings.timeout, patience_seconds(engine, &request)));
    protocol->search(engine, &request, answer);
    answer->time_us = MAX(1, g_get_monotonic_time() - started);
}

// Ends the process, whose state is unknown after a fault, and says what happened.
static bool record_fault(Engine *engine, Answer *answer, GError **error) {
    ProcessStatus status = engine->channel->status;
    g_autofree char *last_output = channel_last_output(engine->channel);
    g_autofree char *ending = end_process(engine);
    if (status == PROCESS_CANCELLED)
        return refuse(error, ERROR_INTERRUPTED, "interrupted");
    if (status != PROCESS_OK) {
        answer->outcome = status == PROCESS_TIMED_OUT ? OUTCOME_TIMEOUT : OUTCOME_CRASH;
        answer->move = MOVE_NONE;
        g_clear_pointer(&answer->lines, g_array_unref);
        g_free(answer->detail);
        answer->detail = g_strdup(status == PROCESS_TIMED_OUT ? "no move in time; see --timeout"
                                  : status == PROCESS_FLOODED ? "stopped for flooding its output"
                                                              : ending);
    }
    return ++engine->faults_in_a_row < MAX_FAULTS_IN_A_ROW ||
           refuse(error, ERROR_FATAL, "%s failed %d times in a row; last: %s (%s). %s",
                  engine->spec->info.name, MAX_FAULTS_IN_A_ROW, outcome_name(answer->outcome),
                  answer->detail ? answer->detail : "no move", last_output);
}

static Answer *play(void *state, const PlayerSpec *spec, const Request *given, GError **error) {
    Engine *engine = state;
    Request request = *given;
    GCancellable *before_search = request.move_on_cancel ? NULL : request.cancel;
    if (!engine->channel) {
        g_autoptr(Declaration) again = declaration_new();
        engine->channel = engine_greet(spec, before_search, again, error);
        if (!engine->channel)
            return NULL;
        engine_configure(engine);
        request.new_game = true;
    }
    engine->channel->cancel = before_search;
    g_autoptr(Answer) answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
    search(engine, &request, answer);
    engine->channel->cancel = NULL;
    if (engine->channel->status == PROCESS_OK && (answer->move || answer->resigned)) {
        engine->faults_in_a_row = 0;
        return g_steal_pointer(&answer);
    }
    // A scheduler signals every process of a job: an engine that died with it is not at fault.
    if (engine->channel->status == PROCESS_CLOSED &&
        !cancel_sleep_until(before_search, g_get_monotonic_time() + 50000, NULL))
        engine->channel->status = PROCESS_CANCELLED;
    return record_fault(engine, answer, error) ? g_steal_pointer(&answer) : NULL;
}

static void *start(const PlayerSpec *spec) {
    Engine *engine = g_new0(Engine, 1);
    engine->spec = spec;
    engine->program = spec->shared;
    return engine;
}

static void stop(void *engine) {
    engine_hang_up(engine);
    g_free(engine);
}

const PlayerClass engine_class = {
    .prepare = engine_prepare, .start = start, .stop = stop, .play = play};
