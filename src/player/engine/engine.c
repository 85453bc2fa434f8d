#include "player/engine/engine.h"

enum { MAX_FAULTS_IN_A_ROW = 5, PROBE_SECONDS = 5, GREET_SECONDS = 20, READY_SECONDS = 300 };
// Some engines lose a command that comes on the heels of the last, which it never does in a GUI.
enum { COMMAND_PAUSE_US = 2000 };

static Channel *greet_once(const PlayerSpec *spec, GCancellable *cancel, Declaration *declared,
                           GError **error) {
    const EngineProgram *program = spec->prepared;
    Channel *channel = channel_new(program->argv, spec->info.settings.dir, program->log, error);
    if (!channel)
        return NULL;
    channel->cancel = cancel;
    channel->pause_us = spec->info.settings.for_ccrl ? COMMAND_PAUSE_US : 0;
    channel_allow(channel, engine_wait_us(spec->info.settings.start_timeout, GREET_SECONDS));
    if (!program->protocol->greet(channel, declared) && channel->status == PROCESS_OK) {
        channel->status = PROCESS_CLOSED;
        channel->is_foreign = true;
    }
    return channel;
}

Channel *engine_greet(const PlayerSpec *spec, GCancellable *cancel, Declaration *declared,
                      GError **error) {
    const EngineProgram *program = spec->prepared;
    Channel *channel = greet_once(spec, cancel, declared, error);
    if (!channel || channel->status != PROCESS_OK || program->protocol->kind != PLAYER_XBOARD ||
        g_hash_table_size(declared->features) > 0)
        return channel;
    // GNU Chess sometimes stalls as it starts. A second start tells that from xboard's version 1.
    channel_end(channel);
    return greet_once(spec, cancel, declared, error);
}

void engine_configure(Engine *engine) {
    const EngineProgram *program = engine->program;
    gint64 started = g_get_monotonic_time();
    engine->multipv = 0;
    engine->has_least_overhead = false;
    engine->is_cleared = false;
    channel_allow(engine->channel,
                  engine_wait_us(engine->spec->info.settings.start_timeout, READY_SECONDS));
    for (guint i = 0; i < program->setup->len; i++)
        channel_say(engine->channel, "%s", (const char *)program->setup->pdata[i]);
    program->protocol->synchronize(engine);
    engine->startup_us = g_get_monotonic_time() - started;
    process_expect_to_stay(engine->channel->process);
}

void engine_hang_up(Engine *engine) {
    g_clear_pointer(&engine->known_game, game_free);
    g_clear_pointer(&engine->refusal, g_free);
    g_clear_pointer(&engine->channel, channel_end);
    engine->stage = STAGE_START;
}

static bool needs_new_process(const Engine *engine, const Request *request) {
    const Protocol *protocol = engine->program->protocol;
    return engine->channel->status != PROCESS_OK || engine->refusal ||
           (engine->spec->info.settings.restart && request->new_game) ||
           (protocol->is_spent && protocol->is_spent(engine, request));
}

Answer *engine_ask(Engine *engine, const Request *given, double timeout, GError **error) {
    Request request = *given;
    if (!limit_is_set(&request.limit))
        request.limit.movetime_ms = PLAYER_DEFAULT_MOVETIME_MS;
    if (engine->channel && needs_new_process(engine, &request))
        engine_hang_up(engine);
    GCancellable *before_search = request.move_on_cancel ? NULL : request.cancel;
    if (!engine->channel) {
        g_autoptr(Declaration) again = declaration_new();
        engine->channel = engine_greet(engine->spec, before_search, again, error);
        if (!engine->channel)
            return NULL;
        engine_configure(engine);
    }
    request.new_game |= engine->stage == STAGE_START;
    engine->channel->cancel = before_search;
    Answer *answer = answer_new(OUTCOME_NO_ANSWER, MOVE_NONE);
    answer->time_us = 1; // no clock runs before the search
    if (engine->channel->status == PROCESS_OK)
        engine_search(engine, &request, timeout, answer);
    engine->channel->cancel = NULL;
    return answer;
}

// For a fault that is not in the move that the engine gave.
static void name_fault(const Engine *engine, Answer *answer) {
    static const struct {
        const char *silence, *when;
    } stages[] = {
        [STAGE_START] = {"did not start in time; see --start-timeout", ", as it started"},
        [STAGE_POSITION] = {"did not get ready to search; see --timeout", ", before the search"},
        [STAGE_SEARCH] = {"no move in time; see --timeout", ""},
        [STAGE_SEARCH_ON_CLOCK] = {"no move before its clock ran out", ""},
    };
    answer->move = MOVE_NONE;
    g_clear_pointer(&answer->lines, g_array_unref);
    g_free(answer->detail);
    // Some engines exit or fall silent once they have refused.
    if (engine->refusal) {
        answer->outcome = OUTCOME_NO_ANSWER;
        answer->detail = g_strconcat("refused the position: ", engine->refusal, NULL);
        return;
    }
    g_autofree char *trouble = channel_trouble(engine->channel);
    answer->outcome = trouble ? OUTCOME_CRASH : OUTCOME_TIMEOUT;
    answer->detail = trouble ? g_strconcat(trouble, stages[engine->stage].when, NULL)
                             : g_strdup(stages[engine->stage].silence);
}

// An engine that reports nothing passes the trial of its limit.
static const char *advice(const Request *request, const Answer *answer) {
    const Limit *limit = &request->limit;
    if (answer->outcome != OUTCOME_TIMEOUT || limit->movetime_ms || !(limit->nodes || limit->depth))
        return "";
    return limit->nodes ? "If it does not know --nodes, use --movetime. "
                        : "If it does not know --depth, use --movetime. ";
}

// Ends the process, whose state is unknown after a fault, and says what happened.
static bool record_fault(Engine *engine, const Request *request, Answer *answer, GError **error) {
    ProcessStatus status = engine->channel->status;
    g_autofree char *last_output = channel_last_output(engine->channel);
    if (status != PROCESS_OK || engine->refusal)
        name_fault(engine, answer);
    engine_hang_up(engine);
    if (status == PROCESS_CANCELLED)
        return refuse(error, ERROR_INTERRUPTED, "interrupted");
    if (request->is_probe)
        return true;
    static gint has_crashed;
    if (answer->outcome == OUTCOME_CRASH && g_atomic_int_compare_and_exchange(&has_crashed, 0, 1))
        g_warning("%s crashed (%s). %s", engine->spec->info.name, answer->detail, last_output);
    return ++engine->faults_in_a_row < MAX_FAULTS_IN_A_ROW ||
           refuse(error, ERROR_FATAL, "%s failed %d times in a row; last: %s (%s). %s%s",
                  engine->spec->info.name, MAX_FAULTS_IN_A_ROW, outcome_name(answer->outcome),
                  answer->detail ? answer->detail : "no move", advice(request, answer),
                  last_output);
}

Answer *engine_play(void *state, const PlayerSpec *spec, const Request *request, GError **error) {
    Engine *engine = state;
    g_autoptr(Answer) answer = engine_ask(
        engine, request, request->is_probe ? PROBE_SECONDS : spec->info.settings.timeout, error);
    if (!answer)
        return NULL;
    if (engine->channel->status == PROCESS_OK && (answer->move || answer->resigned)) {
        engine->faults_in_a_row = 0;
        return g_steal_pointer(&answer);
    }
    // A scheduler signals every process of a job: an engine that died with it is not at fault.
    if (engine->channel->status == PROCESS_CLOSED &&
        !cancel_sleep_until(request->move_on_cancel ? NULL : request->cancel,
                            g_get_monotonic_time() + 50000, NULL))
        engine->channel->status = PROCESS_CANCELLED;
    return record_fault(engine, request, answer, error) ? g_steal_pointer(&answer) : NULL;
}
