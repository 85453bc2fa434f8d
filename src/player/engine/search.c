// What the two protocols share: above all, one request to a running engine.
#include "player/engine/engine.h"

#include "base/text.h"
#include "chess/notation.h"

#include <math.h>

enum { POSITION_SECONDS = 20 };

char *engine_read_search(Engine *engine, const Request *request) {
    Channel *channel = engine->channel;
    char *line = engine->refusal ? NULL : channel_read(channel);
    if (line || !request->move_on_cancel || !channel_forgive(channel, PROCESS_CANCELLED))
        return line;
    channel->cancel = NULL;
    channel_allow(channel, G_USEC_PER_SEC);
    channel_say(channel, "%s", engine->program->protocol->move_now);
    return channel_read(channel);
}

void engine_pass_on(Engine *engine, const Request *request, const Answer *answer, Thought thought) {
    if (!thought.pv || !request->on_thought)
        return;
    thought.at.time_us = MAX(1, g_get_monotonic_time() - engine->search_started);
    thought.at.nodes = answer->nodes;
    thought.score = answer->score;
    if (!request->on_thought(&thought, request->listener) || engine->is_told_to_move)
        return;
    engine->is_told_to_move = true;
    channel_say(engine->channel, "%s", engine->program->protocol->move_now);
}

void engine_note_refusal(Engine *engine, Pattern *refusal, const char *line) {
    if (!engine->refusal && pattern_occurs(refusal, line))
        engine->refusal = text_excerpt(line, 80);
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

static gint64 own_clock_ms(const Request *request) {
    return request->limit.clock_ms[game_position(request->game)->turn];
}

// How long a search may take before it counts as a hang.
static double patience_seconds(const Engine *engine, const Request *request) {
    const Limit *limit = &request->limit;
    const EngineProgram *program = engine->program;
    // An engine that gets its time as a clock may spend several moves' worth on one.
    double slack = program->protocol->kind == PLAYER_XBOARD || program->needs_clock ? 8 : 2;
    if (own_clock_ms(request))
        return (double)(own_clock_ms(request) + limit->margin_ms) / 1000 + 1;
    if (limit->movetime_ms)
        return slack * (double)limit->movetime_ms / 1000 + 2;
    if (limit->nodes)
        return 20 + (double)limit->nodes / 10000;
    return 60 * pow(2, MAX(0, limit->depth - 8) / 2.0);
}

void engine_search(Engine *engine, const Request *request, double timeout, Answer *answer) {
    const Protocol *protocol = engine->program->protocol;
    Channel *channel = engine->channel;
    engine->stage = STAGE_POSITION;
    // Clearing a large hash takes about as long as making it did.
    channel_allow(channel, 2 * engine->startup_us + engine_wait_us(timeout, POSITION_SECONDS));
    protocol->set_position(engine, request);
    if (channel->status != PROCESS_OK || engine->refusal)
        return;
    process_drop_lines(channel->process);
    engine->stage = own_clock_ms(request) && !timeout ? STAGE_SEARCH_ON_CLOCK : STAGE_SEARCH;
    channel->cancel = request->cancel;
    engine->search_started = g_get_monotonic_time();
    engine->is_told_to_move = false;
    channel_allow(channel, engine_wait_us(timeout, patience_seconds(engine, request)));
    protocol->search(engine, request, answer);
    answer->time_us = engine->last_search_us =
        MAX(1, g_get_monotonic_time() - engine->search_started);
    answer->by_clock =
        engine->program->needs_clock && request->limit.movetime_ms && !own_clock_ms(request);
}

bool engine_settle_number(const PlayerSpec *spec, EngineNumber number, const EngineOption *option) {
    bool is_given = *number.value != number.unset;
    gint64 asked = is_given ? *number.value : number.fallback;
    *number.value = option ? CLAMP(asked, option->min, option->max) : number.unset;
    if (!option && asked != number.fallback)
        g_warning("%s has no option for --%s, which is ignored", spec->info.name, number.name);
    if (option && is_given && *number.value != asked)
        g_warning("%s cannot take --%s %" G_GINT64_FORMAT "; it gets %" G_GINT64_FORMAT,
                  spec->info.name, number.name, asked, *number.value);
    return option;
}
